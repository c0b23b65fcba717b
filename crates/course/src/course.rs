//! A set of lessons and their exercises. Opening one lists its files and reads none.

use crate::file::CourseFile;
use crate::names::{natural_key, nearest};
use crate::{Challenge, CourseError, Exercise, Lesson};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) const LESSONS: &str = "lessons";
pub(crate) const EXERCISES: &str = "exercises";

/// The pages that sit beside the lessons without being lessons.
const NOT_LESSONS: [&str; 2] = ["readme", "glossary"];

/// How many files and folders we visit, so that `--course /` fails quickly.
pub(crate) const MAX_ENTRIES: usize = 100_000;

/// The built-in course, or a teacher's folder.
#[derive(Debug)]
pub struct Course {
    /// A teacher's folder as it was given, and its full path.
    folder: Option<(PathBuf, PathBuf)>,
    lessons: Vec<Lesson>,
    pages: Vec<CourseFile>,
}

impl Course {
    /// The course that is compiled in, from the files under `lessons/`
    /// and `exercises/`, each with its path inside that folder.
    pub fn built_in<'a>(
        lessons: impl IntoIterator<Item = (&'a Path, &'static [u8])>,
        exercises: impl IntoIterator<Item = (&'a Path, &'static [u8])>,
    ) -> Self {
        let embed = |folder: &'static str| {
            move |(path, bytes)| CourseFile::embedded(Path::new(folder), path, bytes)
        };
        let pages = lessons.into_iter().map(embed(LESSONS)).collect();
        let programs = exercises.into_iter().map(embed(EXERCISES)).collect();
        Self::assemble(None, pages, programs)
    }

    /// Makes a teacher's course of one that was put together from files in memory.
    pub fn as_if_in(self, folder: &Path) -> Self {
        let folder = Some((folder.into(), folder.into()));
        Self { folder, ..self }
    }

    pub(crate) fn assemble(
        folder: Option<(PathBuf, PathBuf)>,
        pages: Vec<CourseFile>,
        programs: Vec<CourseFile>,
    ) -> Self {
        let (pages, texts): (Vec<_>, Vec<_>) = pages
            .into_iter()
            .filter(CourseFile::is_page)
            .partition(|file| NOT_LESSONS.contains(&&*file.stem().to_lowercase()));
        let mut parts: BTreeMap<String, (Option<CourseFile>, Vec<Exercise>)> = BTreeMap::new();
        for text in texts {
            parts.insert(text.stem(), (Some(text), Vec::new()));
        }
        let mut challenges = Vec::new();
        for file in programs {
            let lesson = file.folder.as_deref().unwrap_or(EXERCISES).to_string();
            if file.is_challenge() {
                parts.entry(lesson.clone()).or_default();
                challenges.push(Challenge::new(file, lesson));
            } else if file.is_program() {
                let exercise = Exercise::new(file, lesson.clone());
                parts.entry(lesson).or_default().1.push(exercise);
            }
        }
        let mut lessons: Vec<_> = parts
            .into_iter()
            .map(|(id, (text, exercises))| Lesson::new(id, text, exercises))
            .collect();
        for lesson in &mut lessons {
            let own = challenges.extract_if(.., |it| it.lesson == lesson.id);
            lesson.challenges = own.collect();
        }
        // Programs that lie loose come after the lessons that they might draw on.
        lessons.sort_by_cached_key(|lesson| (lesson.id == EXERCISES, natural_key(&lesson.id)));
        Self {
            folder,
            lessons,
            pages,
        }
    }

    /// The teacher's folder, as it was given. `None` for the built-in course.
    pub fn root(&self) -> Option<&Path> {
        self.folder.as_ref().map(|(given, _)| given.as_path())
    }

    /// The same folder from the root of the disk, with links followed.
    pub fn full_path(&self) -> Option<&Path> {
        self.folder.as_ref().map(|(_, full)| full.as_path())
    }

    /// The lessons, in order. There is at least one.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// The index and the glossary, where there are any.
    pub fn pages(&self) -> &[CourseFile] {
        &self.pages
    }

    /// Every exercise, in the order of the course. This reads them all.
    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.lessons.iter().flat_map(Lesson::exercises)
    }

    /// Every exercise, in no useful order, without reading any.
    pub fn unordered_exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.lessons.iter().flat_map(Lesson::unordered_exercises)
    }

    /// The exercise with this id, in any letter case, or the one that had it before a rename.
    pub fn exercise(&self, id: &str) -> Result<&Exercise, CourseError> {
        let having = |test: &dyn Fn(&Exercise) -> bool| {
            let found: Vec<_> = self.unordered_exercises().filter(|e| test(e)).collect();
            Some(found).filter(|found| !found.is_empty())
        };
        let found = having(&|exercise| exercise.id == id)
            .or_else(|| having(&|exercise| exercise.id.eq_ignore_ascii_case(id)))
            .or_else(|| having(&|exercise| exercise.was_named(id)));
        match found.as_deref() {
            Some([exercise]) => Ok(exercise),
            Some([first, second, ..]) => Err(CourseError::SharedId {
                id: id.into(),
                paths: [first.file.path.clone(), second.file.path.clone()],
            }),
            _ => Err(CourseError::Unknown {
                kind: "exercise",
                name: id.into(),
                nearest: {
                    let challenges = self.unordered_challenges().map(|it| it.id.as_str());
                    let exercises = self.unordered_exercises().map(|it| it.id.as_str());
                    nearest(id, exercises.chain(challenges))
                },
            }),
        }
    }

    /// Every challenge, in no useful order, without reading any.
    pub fn unordered_challenges(&self) -> impl Iterator<Item = &Challenge> {
        self.lessons.iter().flat_map(Lesson::unordered_challenges)
    }

    /// The challenge with this id, in any letter case.
    pub fn find_challenge(&self, id: &str) -> Option<&Challenge> {
        (self.unordered_challenges()).find(|it| it.id.eq_ignore_ascii_case(id))
    }

    /// Like [`Self::find_challenge`], with an error that suggests other ids.
    pub fn challenge(&self, id: &str) -> Result<&Challenge, CourseError> {
        self.find_challenge(id).ok_or_else(|| CourseError::Unknown {
            kind: "challenge",
            name: id.into(),
            nearest: nearest(id, self.unordered_challenges().map(|it| it.id.as_str())),
        })
    }

    /// The lesson with this id (`02-callback-queue`), number (`2`) or name (`callback-queue`).
    pub fn lesson(&self, name: &str) -> Result<&Lesson, CourseError> {
        let wanted = name.trim().trim_end_matches(".md").replace(' ', "-");
        let named = |id: &str| id.eq_ignore_ascii_case(&wanted);
        let lessons = || self.lessons.iter();
        lessons()
            .find(|lesson| lesson.id == name || named(&lesson.id))
            .or_else(|| lessons().find(|lesson| named(lesson.id_without_number())))
            .or_else(|| {
                self.lessons
                    .get(name.parse::<usize>().ok()?.checked_sub(1)?)
            })
            .ok_or_else(|| CourseError::Unknown {
                kind: "lesson",
                name: name.into(),
                nearest: nearest(&wanted, lessons().map(|lesson| lesson.id.as_str())),
            })
    }

    /// The lesson that an exercise of this course belongs to.
    pub fn lesson_of(&self, exercise: &Exercise) -> &Lesson {
        let mut lessons = self.lessons.iter();
        let found = lessons.find(|lesson| lesson.id == exercise.lesson);
        found.expect("the exercise is from this course")
    }

    /// A lesson's place in the course, counted from 1.
    pub fn number(&self, lesson: &Lesson) -> usize {
        let before = self
            .lessons
            .iter()
            .take_while(|other| other.id != lesson.id);
        before.count() + 1
    }
}
