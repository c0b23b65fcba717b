//! What the class was set: a course, and perhaps a handout's list of questions.

use crate::handout::TEACHER;
use crate::{Error, Manifest, Syllabus};
use course::{Challenge, Course, Exercise};
use engine::Program;
use grader::beliefs::Belief;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct Setting<'a> {
    course: &'a Course,
    /// It has the lessons that correct each belief.
    built_in: &'a Course,
    pub(crate) manifest: Option<Manifest>,
    /// `None` where two files share an id.
    by_id: HashMap<&'a str, Option<&'a Exercise>>,
}

impl<'a> Setting<'a> {
    /// The teacher's folder inside `folder`, if that is a whole handout.
    pub fn teachers_folder(folder: &Path) -> Option<PathBuf> {
        Some(folder.join(TEACHER)).filter(|inner| inner.join(Manifest::FILE).is_file())
    }

    pub fn new(course: &'a Course, built_in: &'a Course) -> Result<Self, Error> {
        let mut by_id = HashMap::new();
        for exercise in course.unordered_exercises() {
            let entry = by_id.entry(exercise.id.as_str());
            entry.and_modify(|it| *it = None).or_insert(Some(exercise));
        }
        Ok(Self {
            course,
            built_in,
            manifest: course.root().map(Manifest::read).transpose()?.flatten(),
            by_id,
        })
    }

    /// The questions are `chosen`, or else those of the handout, or else any exercise.
    pub fn syllabus(&self, chosen: Option<Vec<String>>) -> Syllabus<'_> {
        Syllabus::new(self, chosen)
    }

    /// The ids behind `--exercises`. One learner alone must not decide which questions count.
    pub fn choose(
        &self,
        names: &[String],
        is_one_learner: bool,
    ) -> Result<Option<Vec<String>>, Error> {
        let id = |exercise: &Exercise| exercise.id.clone();
        if names.is_empty() {
            return match self.course.root() {
                _ if !is_one_learner || self.manifest.is_some() => Ok(None),
                Some(_) => Ok(Some(self.ids().iter().map(|it| it.0.into()).collect())),
                None => Err(Error::new(
                    "`--format gradescope` needs to know which questions were set",
                    "name a handout's folder with `--course`, or list them with `--exercises`",
                )),
            };
        }
        if (self.manifest.as_ref()).is_some_and(|it| !it.variants.is_empty()) {
            let message = "a handout with variants has its own list of questions";
            let hint = "in place of `--exercises`, give `--drop` those that should not count";
            return Err(Error::new(message, hint));
        }
        let mut ids = Vec::new();
        for name in names.iter().map(|name| name.trim()) {
            if let Some(challenge) = self.challenge(name) {
                ids.push(challenge.id.clone());
                continue;
            }
            match (self.course.exercise(name), self.course.lesson(name)) {
                (Err(_), Ok(lesson)) => ids.extend(lesson.exercises().map(id)),
                (exercise, _) => ids.push(id(exercise?)),
            }
        }
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(id.clone()));
        Ok(Some(ids))
    }

    /// What is not a submission, even if it lies among them.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let Some(root) = self.course.root() else {
            return Vec::new();
        };
        let programs = self.course.unordered_exercises();
        let programs = programs.map(|it| it.file.path.clone());
        let challenges = self
            .course
            .unordered_challenges()
            .map(|it| it.file.path.clone());
        programs
            .chain(challenges)
            .chain([root.join(Manifest::FILE)])
            .collect()
    }

    pub fn title(&self) -> Option<&str> {
        self.manifest.as_ref()?.title.as_deref()
    }

    /// The lesson of ours that corrects a belief, and the command that shows it.
    pub(crate) fn lesson(&self, belief: &Belief) -> String {
        let (id, lesson) = (belief.lesson, self.built_in.lesson(belief.lesson));
        let title = lesson.map_or(id.into(), |lesson| lesson.title());
        format!("{title} (`looplings lesson {id}`)")
    }

    /// The id of each exercise and challenge, with the ids that it had before.
    pub(crate) fn ids(&self) -> Vec<(&str, &[String])> {
        let exercises: Vec<_> = match self.manifest {
            // A manifest gives the order, which spares reading every variant's programs.
            Some(_) => self.course.unordered_exercises().collect(),
            None => self.course.exercises().collect(),
        };
        let ids = exercises.iter().map(|it| (it.id.as_str(), it.former_ids()));
        let challenges = self.course.unordered_challenges();
        ids.chain(challenges.map(|it| (it.id.as_str(), &[][..])))
            .collect()
    }

    pub(crate) fn challenge(&self, id: &str) -> Option<&Challenge> {
        self.course.find_challenge(id)
    }

    pub(crate) fn program(&self, id: &str) -> Result<&Program, Error> {
        let known = self.by_id.get(id).copied().flatten();
        let exercise = known.map_or_else(|| self.course.exercise(id), Ok);
        Ok(exercise.and_then(Exercise::program)?)
    }

    /// The id of an exercise's lesson. A handout's copy of one of ours keeps its lesson.
    pub(crate) fn lesson_of(&self, id: &str) -> Option<&str> {
        let own = self.by_id.get(id).copied().flatten();
        let mut ours = self.built_in.unordered_exercises();
        Some(&ours.find(|it| it.id == id).or(own)?.lesson)
    }

    /// The file that holds an exercise.
    pub(crate) fn file(&self, id: &str) -> String {
        let known = self.by_id.get(id).copied().flatten();
        known.map_or(id.into(), |it| it.file.path.display().to_string())
    }
}
