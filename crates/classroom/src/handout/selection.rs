//! From the names on the command line to a list of questions.

use super::plan::{Plan, RecapPlace};
use crate::Error;
use crate::names::file_stems;
use course::{Brief, Challenge, Course, CourseError, Exercise};
use engine::Program;
use render::handout::{Recap, Slot};
use std::path::{Path, PathBuf};

/// Where the names that are not in the course are looked up.
pub trait Sources {
    type Error: From<Error>;

    /// The names of the plans that come with Looplings.
    fn plan_names(&self) -> Vec<&str>;

    /// The text of the plan that `name` stands for, if it stands for one.
    fn plan(&self, name: &str) -> Result<Option<String>, Self::Error>;

    /// The program in the file that `name` stands for, if it stands for one.
    fn program(&self, name: &str) -> Result<Option<Program>, Self::Error>;
}

#[derive(Default)]
pub struct Selection {
    pub(super) title: String,
    pub(super) picks: Vec<Pick>,
    pub(super) plan: Option<Timetable>,
    /// Whether the recaps stand together at the end.
    pub(super) is_recap_last: bool,
}

pub(super) struct Timetable {
    pub notes: String,
    pub slots: Vec<Slot>,
}

/// One place on the worksheet.
pub(super) struct Pick {
    /// Unique, and safe as a file name.
    pub id: String,
    /// For a challenge, its starter.
    pub program: Program,
    /// A challenge, with the text of its file.
    pub challenge: Option<(Brief, String)>,
    /// Where it was read from, unless it is built in.
    pub file: Option<PathBuf>,
    /// The id of its lesson, unless it is a loose file.
    pub lesson: Option<String>,
    /// Only the first question from a lesson has one.
    pub recap: Option<Recap>,
    /// Whether an earlier edition had it in every variant, so that this one must too.
    pub stays_shared: bool,
}

impl Pick {
    /// It has no lesson, since nothing can be generated to stand in for it.
    fn challenge(challenge: &Challenge, course: &Course) -> Result<Self, Error> {
        let brief = challenge.brief()?;
        let starter = Program::parse(&challenge.id, &brief.starter.text);
        Ok(Self {
            id: challenge.id.clone(),
            program: starter.map_err(CourseError::from)?,
            challenge: Some((brief.clone(), challenge.file.text()?.into())),
            file: course.root().map(|_| challenge.file.path.clone()),
            lesson: None,
            recap: None,
            stays_shared: false,
        })
    }
}

impl Selection {
    pub fn read<S: Sources>(
        names: &[String],
        course: &Course,
        sources: &S,
    ) -> Result<Self, S::Error> {
        let mut selection = Self::default();
        for name in names {
            match sources.plan(name)? {
                Some(text) => selection.follow(Plan::parse(name, &text)?, name, course, sources)?,
                None => drop(selection.add(name, course, sources)?),
            }
        }
        let Some(first) = selection.picks.first() else {
            let hint = "`looplings list` shows the lessons and their exercises";
            return Err(Error::new("the selection holds no exercises", hint).into());
        };
        if selection.plan.is_none() {
            let is_alone = |_: &&String| selection.picks.iter().all(|it| it.lesson == first.lesson);
            let lesson = first.lesson.as_ref().filter(is_alone);
            let lesson = lesson.and_then(|id| course.lesson(id).ok());
            let lesson = lesson.filter(|lesson| lesson.file.is_some());
            let has_challenge = selection.picks.iter().any(|it| it.challenge.is_some());
            let usual = if has_challenge {
                "Asynchronous JavaScript"
            } else {
                "What does it print?"
            };
            selection.title = lesson.map_or(usual.into(), |it| it.title());
        }
        let ids = file_stems(selection.picks.iter().map(|pick| pick.id.as_str()));
        for (pick, id) in selection.picks.iter_mut().zip(ids) {
            pick.id = id;
        }
        Ok(selection)
    }

    /// Leaves the lessons' rules off the worksheet.
    pub fn drop_recaps(&mut self) {
        self.picks.iter_mut().for_each(|pick| pick.recap = None);
    }

    /// The files that the questions were read from.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.picks.iter().filter_map(|pick| pick.file.clone())
    }

    fn follow<S: Sources>(
        &mut self,
        plan: Plan,
        name: &str,
        course: &Course,
        sources: &S,
    ) -> Result<(), S::Error> {
        if self.plan.is_some() {
            let hint = "make a handout for each";
            return Err(Error::new(format!("{name} is a second plan"), hint).into());
        }
        let mut slots = Vec::new();
        for part in plan.parts {
            let mut questions = Vec::new();
            for question in &part.questions {
                let beside = Path::new(name).with_file_name(question);
                let file = beside.to_str().filter(|_| beside.is_file());
                questions.extend(self.add(file.unwrap_or(question), course, sources)?);
            }
            slots.push(Slot {
                title: part.title,
                minutes: part.minutes,
                notes: part.notes,
                questions,
            });
        }
        self.is_recap_last = plan.recap == RecapPlace::Last;
        let notes = plan.notes;
        (self.title, self.plan) = (plan.title, Some(Timetable { notes, slots }));
        Ok(())
    }

    /// Gives the numbers of the questions that `name` stands for.
    fn add<S: Sources>(
        &mut self,
        name: &str,
        course: &Course,
        sources: &S,
    ) -> Result<Vec<usize>, S::Error> {
        if let Some(challenge) = course.find_challenge(name) {
            return Ok(vec![self.place(Pick::challenge(challenge, course)?)]);
        }
        if let Some(program) = sources.program(name)? {
            let stem = Path::new(&program.name).file_stem().unwrap_or_default();
            return Ok(vec![self.place(Pick {
                id: stem.to_string_lossy().into_owned(),
                program,
                file: Some(name.into()),
                challenge: None,
                lesson: None,
                recap: None,
                stays_shared: false,
            })]);
        }
        let add = |exercise: &Exercise| {
            let lesson = course.lesson_of(exercise);
            let mut earlier = self.picks.iter().flat_map(|pick| &pick.lesson);
            let is_first = earlier.all(|id| *id != lesson.id);
            let title = lesson.title();
            let rule = lesson.rule().filter(|_| is_first);
            Ok(self.place(Pick {
                id: exercise.id.clone(),
                program: exercise.program().map_err(Error::from)?.clone(),
                file: course.root().map(|_| exercise.file.path.clone()),
                challenge: None,
                lesson: Some(lesson.id.clone()),
                recap: rule.map(|rule| Recap { title, rule }),
                stays_shared: false,
            }))
        };
        exercises(course, name, sources.plan_names())?
            .into_iter()
            .map(add)
            .collect()
    }

    /// What is named twice is asked once.
    fn place(&mut self, pick: Pick) -> usize {
        let earlier = self.picks.iter().position(|it| it.program == pick.program);
        1 + earlier.unwrap_or_else(|| {
            self.picks.push(pick);
            self.picks.len() - 1
        })
    }
}

fn exercises<'a>(
    course: &'a Course,
    name: &str,
    plans: Vec<&str>,
) -> Result<Vec<&'a Exercise>, Error> {
    match (course.exercise(name), course.lesson(name)) {
        (Ok(exercise), _) => Ok(vec![exercise]),
        (Err(CourseError::Unknown { .. }), Ok(lesson)) => Ok(lesson.exercises().collect()),
        (Err(CourseError::Unknown { .. }), _) if Path::new(name).is_dir() => Err(Error::new(
            format!("{name} is a directory"),
            "name the files in it, or give it to --course and name its lessons",
        )),
        (Err(CourseError::Unknown { .. }), _) => {
            let lessons = course.lessons().iter().map(|it| it.id.as_str());
            let exercises = course.unordered_exercises().map(|it| it.id.as_str());
            let mut names = plans;
            names.extend(lessons.chain(exercises));
            Err(CourseError::Unknown {
                kind: "lesson, exercise or plan",
                name: name.into(),
                nearest: course::nearest(name, names),
            }
            .into())
        }
        (Err(error), _) => Err(error.into()),
    }
}
