//! How far a learner has got, kept in a file between runs.

mod record;
mod store;

pub use record::{BeliefRecord, ExerciseRecord, Outcome, RIGHT_ANSWERS_TO_RETIRE};

use crate::{Course, Exercise, Lesson};
use directories::ProjectDirs;
use record::Record;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use store::{Contents, Store, StoreError};

/// A learner's progress through one course.
///
/// Each change is saved at once, on top of whatever another terminal has saved. Trouble
/// with the file never stops a learner: we carry on in memory, and
/// [`Progress::take_notices`] has the words to tell them.
#[derive(Debug)]
pub struct Progress {
    /// `None` once saving has proved impossible.
    store: Option<Store>,
    course: String,
    /// Each former id, with the exercise's id today.
    renames: Vec<(String, String)>,
    record: Record,
    notices: Vec<String>,
}

/// One thing to do in a course.
#[derive(Debug, Clone, Copy)]
pub enum Step<'a> {
    Read(&'a Lesson),
    Solve(&'a Exercise),
}

impl PartialEq for Step<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Read(a), Self::Read(b)) => std::ptr::eq(a, b),
            (Self::Solve(a), Self::Solve(b)) => std::ptr::eq(a, b),
            _ => false,
        }
    }
}

/// How many exercises are solved, out of how many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub solved: usize,
    pub skipped: usize,
    pub total: usize,
}

impl Progress {
    /// Reads it from `LOOPLINGS_HOME`, or from the system's folder for a user's data.
    pub fn open(course: &Course) -> Self {
        let chosen = std::env::var_os("LOOPLINGS_HOME").filter(|path| !path.is_empty());
        let usual = || Some(ProjectDirs::from("", "", "looplings")?.data_dir().into());
        match chosen.map(PathBuf::from).or_else(usual) {
            Some(home) => Self::open_in(home, course),
            None => Self {
                notices: vec![
                    "progress is not being saved: there is no home folder; set LOOPLINGS_HOME"
                        .into(),
                ],
                ..Self::in_memory(course)
            },
        }
    }

    /// Reads it from this folder. Nothing is created until there is something to save.
    pub fn open_in(home: impl Into<PathBuf>, course: &Course) -> Self {
        let mut progress = Self::in_memory(course);
        progress.store = Some(Store(home.into()));
        progress.reload();
        progress
    }

    /// Progress that starts from nothing and is never saved.
    pub fn in_memory(course: &Course) -> Self {
        let exercises = || course.unordered_exercises();
        let in_use: HashSet<_> = exercises().map(|exercise| &exercise.id).collect();
        let renames = exercises().flat_map(|exercise| {
            let former = exercise.former_ids().iter();
            let free = former.filter(|id| !in_use.contains(id));
            free.map(|id| (id.clone(), exercise.id.clone()))
        });
        Self {
            store: None,
            course: course.key().into(),
            renames: renames.collect(),
            record: Record::default(),
            notices: Vec::new(),
        }
    }

    /// What has gone wrong with the file since this was last called. Show each one.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Whether changes are reaching the file.
    pub fn is_saved(&self) -> bool {
        self.store.is_some()
    }

    pub fn exercise(&self, id: &str) -> ExerciseRecord {
        self.record.exercises.get(id).cloned().unwrap_or_default()
    }

    pub fn has_read(&self, lesson: &str) -> bool {
        self.record.lessons_read.contains(lesson)
    }

    /// How many questions of a half-read lesson are behind the learner.
    pub fn questions_passed(&self, lesson: &str) -> usize {
        self.record
            .questions_passed
            .get(lesson)
            .copied()
            .unwrap_or(0)
    }

    /// Every belief that has ever explained an answer, by id.
    pub fn beliefs(&self) -> &BTreeMap<String, BeliefRecord> {
        &self.record.beliefs
    }

    /// The beliefs that are not retired, the one that has come back most often first.
    pub fn active_beliefs(&self) -> Vec<(&str, &BeliefRecord)> {
        let all = self.beliefs().iter().map(|(id, one)| (id.as_str(), one));
        let mut active: Vec<_> = all.filter(|(_, one)| !one.is_retired()).collect();
        active.sort_by_key(|(_, one)| std::cmp::Reverse(one.times));
        active
    }

    pub fn tally<'a>(&self, exercises: impl IntoIterator<Item = &'a Exercise>) -> Tally {
        let mut tally = Tally::default();
        for exercise in exercises {
            let record = self.exercise(&exercise.id);
            tally.solved += usize::from(record.solved);
            tally.skipped += usize::from(record.skipped);
            tally.total += 1;
        }
        tally
    }

    /// The first thing left to do, from the lesson that the learner last worked in, and
    /// then from the start. Skipped exercises are passed over.
    pub fn next<'a>(&self, course: &'a Course) -> Option<Step<'a>> {
        let lessons = course.lessons();
        let is_place = |lesson: &Lesson| Some(&lesson.id) == self.record.place.as_ref();
        let (earlier, later) = lessons.split_at(lessons.iter().position(is_place).unwrap_or(0));
        later.iter().chain(earlier).find_map(|it| self.next_in(it))
    }

    /// The first thing left to do in one lesson.
    pub fn next_in<'a>(&self, lesson: &'a Lesson) -> Option<Step<'a>> {
        if lesson.file.is_some() && !self.has_read(&lesson.id) {
            return Some(Step::Read(lesson));
        }
        // Putting exercises in order means parsing them, which a finished lesson is spared.
        let is_open = |exercise: &&Exercise| self.is_open(exercise);
        lesson.unordered_exercises().iter().find(is_open)?;
        lesson.exercises().find(is_open).map(Step::Solve)
    }

    /// Whether it is neither solved nor skipped.
    pub fn is_open(&self, exercise: &Exercise) -> bool {
        let record = self.exercise(&exercise.id);
        !record.solved && !record.skipped
    }

    /// Records an answer to an exercise or, with `None`, to any other program.
    pub fn record_answer(&mut self, exercise: Option<&str>, outcome: &Outcome) {
        self.update(|record| record.answer(exercise, outcome));
    }

    /// Records that the first `count` hints have been seen.
    pub fn record_hints(&mut self, id: &str, count: usize) {
        self.update_exercise(id, |exercise| exercise.hints = exercise.hints.max(count));
    }

    pub fn record_skip(&mut self, id: &str) {
        self.update_exercise(id, |exercise| exercise.skipped = !exercise.solved);
    }

    pub fn record_questions(&mut self, lesson: &str, passed: usize) {
        self.update(|record| {
            record.questions_passed.insert(lesson.into(), passed);
        });
    }

    /// Records that a lesson has been read, and that the learner is in it.
    pub fn record_read(&mut self, lesson: &str) {
        self.update(|record| {
            record.lessons_read.insert(lesson.into());
            record.questions_passed.remove(lesson);
            record.place = Some(lesson.into());
        });
    }

    /// Records the lesson to resume in.
    pub fn record_place(&mut self, lesson: &str) {
        if self.record.place.as_deref() != Some(lesson) {
            self.update(|record| record.place = Some(lesson.into()));
        }
    }

    pub fn reset_exercise(&mut self, exercise: &Exercise) {
        self.update(|record| {
            record.exercises.remove(&exercise.id);
        });
    }

    pub fn reset_lesson(&mut self, lesson: &Lesson) {
        self.update(|record| {
            record.lessons_read.remove(&lesson.id);
            record.questions_passed.remove(&lesson.id);
            for exercise in lesson.unordered_exercises() {
                record.exercises.remove(&exercise.id);
            }
        });
    }

    /// Forgets everything about this course, and nothing about any other.
    pub fn reset_all(&mut self) {
        self.update(|record| *record = Record::default());
    }

    /// Picks up what other terminals have saved.
    pub fn reload(&mut self) {
        match self.store.as_ref().map(Store::read) {
            Some(Ok(mut contents)) => self.record = self.own_record(&mut contents).clone(),
            // Setting a file aside needs the lock, which an update takes.
            Some(Err(StoreError::Damaged(_))) => self.update(|_| {}),
            Some(Err(error)) => self.give_up(&error),
            None => {}
        }
    }

    fn update_exercise(&mut self, id: &str, change: impl Fn(&mut ExerciseRecord)) {
        self.update(|record| change(record.exercises.entry(id.into()).or_default()));
    }

    fn update(&mut self, change: impl Fn(&mut Record)) {
        if let Some(store) = self.store.take() {
            let saved = self.save(&store, &change);
            self.store = Some(store);
            match saved {
                Ok(()) => return,
                Err(error) => self.give_up(&error),
            }
        }
        change(&mut self.record);
    }

    fn save(&mut self, store: &Store, change: impl Fn(&mut Record)) -> Result<(), StoreError> {
        let _lock = store.lock()?;
        let mut contents = match store.read() {
            Err(StoreError::Damaged(cause)) => {
                let aside = store.set_aside()?;
                self.notices.push(format!(
                    "the progress file is damaged ({cause}), so it is kept as {} and a new one is started",
                    aside.display()
                ));
                // What was read before the damage is still good.
                let mut fresh = Contents::default();
                *self.own_record(&mut fresh) = self.record.clone();
                fresh
            }
            contents => contents?,
        };
        let record = self.own_record(&mut contents);
        change(record);
        let record = record.clone();
        store.write(&contents)?;
        self.record = record;
        Ok(())
    }

    /// This course's part of the file, with renamed exercises under their ids of today.
    fn own_record<'a>(&self, contents: &'a mut Contents) -> &'a mut Record {
        let record = contents.courses.entry(self.course.clone()).or_default();
        for (former, id) in &self.renames {
            if let Some(old) = record.exercises.remove(former) {
                record.exercises.entry(id.clone()).or_default().absorb(old);
            }
        }
        record
    }

    fn give_up(&mut self, error: &StoreError) {
        if let Some(store) = self.store.take() {
            let path = store.path();
            let notice = format!("progress is not being saved to {}: {error}", path.display());
            self.notices.push(notice);
        }
    }
}
