//! How far a learner has got, kept between visits.

mod beliefs;
mod identity;
mod record;
mod route;
mod saving;
mod schedule;
mod storage;

pub use beliefs::Suspicion;
pub use record::{BeliefRecord, Day, ExerciseRecord, Outcome};
pub use route::Step;
pub use schedule::Due;
pub use storage::{Storage, StorageError};

use crate::view::Hints;
use course::{Challenge, Course, CourseError, Exercise, Lesson};
use engine::FrontMatter;
use grader::Verdict;
use identity::Identity;
use record::Record;
use serde::Serialize;
use std::collections::HashSet;

/// A learner's progress through one course.
///
/// Each change is saved at once. Trouble with saving never stops a learner: we carry on in
/// memory and try again at the next change, and [`Progress::take_notices`] says so.
pub struct Progress<'a> {
    course: &'a Course,
    today: Day,
    record: Record,
    identity: Identity,
    storage: Option<Box<dyn Storage>>,
    /// The changes that `record` has and the storage lacks.
    unsaved: Vec<Change>,
    /// Whether the storage failed when it was last used.
    is_failing: bool,
    notices: Vec<String>,
}

type Change = Box<dyn Fn(&mut Record)>;

/// How many exercises are solved, out of how many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub solved: usize,
    pub skipped: usize,
    pub total: usize,
}

/// How much to reset.
#[derive(Debug, Clone, Copy)]
pub enum Scope<'a> {
    Exercise(&'a Exercise),
    Challenge(&'a Challenge),
    Lesson(&'a Lesson),
    /// Everything about this course, and nothing about any other.
    Course,
}

impl<'a> From<Step<'a>> for Scope<'a> {
    fn from(step: Step<'a>) -> Self {
        match step {
            Step::Read(lesson) => Self::Lesson(lesson),
            Step::Solve(exercise) => Self::Exercise(exercise),
            Step::Write(challenge) => Self::Challenge(challenge),
        }
    }
}

impl<'a> Progress<'a> {
    /// Reads it from `storage`. Nothing is written until there is something to save.
    pub fn open(course: &'a Course, today: Day, storage: impl Storage + 'static) -> Self {
        let mut progress = Self::in_memory(course, today);
        progress.storage = Some(Box::new(storage));
        progress.sync();
        progress
    }

    /// Progress that starts from nothing and is never saved.
    pub fn in_memory(course: &'a Course, today: Day) -> Self {
        Self {
            course,
            today,
            record: Record::default(),
            identity: Identity::of(course),
            storage: None,
            unsaved: Vec::new(),
            is_failing: false,
            notices: Vec::new(),
        }
    }

    pub fn course(&self) -> &'a Course {
        self.course
    }

    pub fn exercise(&self, id: &str) -> ExerciseRecord {
        self.record.exercises.get(id).cloned().unwrap_or_default()
    }

    /// An exercise's title and explanation, which are held back until it is solved.
    pub fn earned<'e>(&self, exercise: &'e Exercise) -> Option<&'e FrontMatter> {
        let is_solved = self.exercise(&exercise.id).solved;
        is_solved.then(|| exercise.front()).flatten()
    }

    pub fn has_read(&self, lesson: &str) -> bool {
        self.record.lessons_read.contains(lesson)
    }

    /// How many questions of a half-read lesson are behind the learner.
    pub fn questions_passed(&self, lesson: &str) -> usize {
        let passed = self.record.questions_passed.get(lesson);
        passed.copied().unwrap_or(0)
    }

    pub fn tally<'e>(&self, exercises: impl IntoIterator<Item = &'e Exercise>) -> Tally {
        self.tally_of(exercises.into_iter().map(|exercise| &exercise.id))
    }

    pub(crate) fn tally_of<'e>(&self, ids: impl Iterator<Item = &'e String>) -> Tally {
        let mut tally = Tally::default();
        for id in ids {
            let record = self.exercise(id);
            tally.solved += usize::from(record.solved);
            tally.skipped += usize::from(record.skipped);
            tally.total += 1;
        }
        tally
    }

    pub fn course_tally(&self) -> Tally {
        self.tally(self.course.unordered_exercises())
    }

    /// Records an answer to an exercise or, with `None`, to any other program.
    pub fn record_answer(&mut self, exercise: Option<&str>, outcome: Outcome) {
        let (exercise, today) = (exercise.map(String::from), self.today);
        self.update(move |record| record.answer(exercise.as_deref(), &outcome, &[], today));
    }

    /// Records that an exercise has been shown in a test, which neither solves nor misses it.
    pub(crate) fn record_seen(&mut self, id: &str) {
        self.update_exercise(id, |it| it.seen_in_test = true);
    }

    /// Records how an exercise went in an interview. Its evidence has been recorded already.
    pub(crate) fn record_tested(&mut self, id: &str, verdict: Option<Verdict>) {
        match verdict.map(Verdict::is_right) {
            Some(true) => self.record_answer(Some(id), Outcome::Right { refutes: vec![] }),
            Some(false) => self.record_answer(Some(id), Outcome::Wrong { beliefs: vec![] }),
            None => self.record_seen(id),
        }
    }

    /// Records the lesson that a placement has found, and resumes there.
    pub(crate) fn record_placement(&mut self, lesson: &str) {
        let lesson = Some(lesson.to_string());
        self.update(move |record| {
            record.place.clone_from(&lesson);
            record.placed_at.clone_from(&lesson);
        });
    }

    /// The lesson that a placement said to start at.
    pub fn placed_at(&self) -> Option<&str> {
        self.record.placed_at.as_deref()
    }

    /// Whether the learner has read a lesson, or has been placed beyond it.
    pub(crate) fn has_covered(&self, lesson: &str) -> bool {
        let place = |id| self.course.lessons().iter().position(|it| it.id == id);
        let places = place(lesson).zip(self.placed_at().and_then(place));
        self.has_read(lesson) || places.is_some_and(|(lesson, start)| lesson < start)
    }

    /// The id of the lesson that an exercise belongs to.
    pub fn lesson_of(&self, exercise: &str) -> Option<&'a str> {
        Some(&self.course.exercise(exercise).ok()?.lesson)
    }

    /// The hints that have been taken, with one more than last time.
    pub fn take_hint(&mut self, exercise: &Exercise) -> Result<Hints, CourseError> {
        Ok(self.take_next_hint(&exercise.id, &exercise.program()?.front.hints))
    }

    /// `all` holds the hints of the exercise or challenge `id`.
    pub(crate) fn take_next_hint(&mut self, id: &str, all: &[String]) -> Hints {
        let hints = Hints::first(self.exercise(id).hints.saturating_add(1), all);
        self.record_hints(id, hints.taken.len());
        match self.is_saved() {
            true => hints,
            // With nowhere to keep count, asking again would never get further.
            false => Hints::first(hints.total, all),
        }
    }

    /// Records that the first `count` hints have been seen.
    pub fn record_hints(&mut self, id: &str, count: usize) {
        self.update_exercise(id, move |it| it.hints = it.hints.max(count));
    }

    pub fn record_skip(&mut self, id: &str) {
        self.update_exercise(id, |it| it.skipped = !it.solved);
    }

    pub(crate) fn record_questions(&mut self, lesson: &str, passed: usize) {
        let lesson = lesson.to_string();
        self.update(move |record| {
            record.questions_passed.insert(lesson.clone(), passed);
        });
    }

    /// Records that a lesson has been read, and that the learner is in it.
    pub fn record_read(&mut self, lesson: &str) {
        let lesson = lesson.to_string();
        self.update(move |record| {
            record.lessons_read.insert(lesson.clone());
            record.questions_passed.remove(&lesson);
            record.place = Some(lesson.clone());
        });
    }

    /// Records the lesson to resume in.
    pub(crate) fn record_place(&mut self, lesson: &str) {
        let place = Some(lesson.to_string());
        if self.record.place != place {
            self.update(move |record| record.place.clone_from(&place));
        }
    }

    pub fn reset(&mut self, scope: Scope<'_>) {
        let (lesson, ids): (_, HashSet<_>) = match scope {
            Scope::Exercise(exercise) => (None, [exercise.id.clone()].into()),
            Scope::Challenge(challenge) => (None, [challenge.id.clone()].into()),
            Scope::Lesson(lesson) => {
                let exercises = lesson.unordered_exercises().iter().map(|it| it.id.clone());
                let challenges = lesson.unordered_challenges().iter().map(|it| it.id.clone());
                (
                    Some(lesson.id.clone()),
                    exercises.chain(challenges).collect(),
                )
            }
            Scope::Course => return self.update(|record| *record = Record::default()),
        };
        self.update(move |record| {
            record.exercises.retain(|id, _| !ids.contains(id));
            if let Some(lesson) = &lesson {
                record.lessons_read.remove(lesson);
                record.questions_passed.remove(lesson);
            }
        });
    }

    fn update_exercise(&mut self, id: &str, change: impl Fn(&mut ExerciseRecord) + 'static) {
        let id = id.to_string();
        self.update(move |record| change(record.exercises.entry(id.clone()).or_default()));
    }
}
