//! The course that a command works on: ours, which is in the binary, or a teacher's.

use crate::args::Global;
use crate::failure::failure;
use crate::output;
use anyhow::Result;
use course::{Course, CourseError, Exercise, Progress, Step};
use include_dir::{Dir, include_dir};
use std::path::{Path, is_separator};
use std::sync::OnceLock;

static LESSONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");
static EXERCISES: Dir = include_dir!("$CARGO_MANIFEST_DIR/exercises");

/// The course that `--course` names, or the built-in one.
pub fn open(global: &Global) -> Result<&'static Course> {
    static TEACHERS: OnceLock<Result<Course, CourseError>> = OnceLock::new();
    let Some(folder) = &global.course else {
        return Ok(built_in());
    };
    let course = TEACHERS.get_or_init(|| Course::open(folder));
    Ok(course.as_ref().map_err(Clone::clone)?)
}

pub fn built_in() -> &'static Course {
    static OURS: OnceLock<Course> = OnceLock::new();
    OURS.get_or_init(|| Course::built_in(files(&LESSONS), files(&EXERCISES)))
}

/// The exercise with this id. The name of a folder or lesson gets its own advice.
pub fn exercise<'a>(course: &'a Course, id: &str) -> Result<&'a Exercise> {
    course.exercise(id).map_err(|error| match error {
        CourseError::Unknown { .. } if Path::new(id).is_dir() => {
            failure(format!("{id} is a directory"), "name one file in it")
        }
        CourseError::Unknown { .. } if course.lesson(id).is_ok() => failure(
            format!("`{id}` is a lesson, not an exercise"),
            format!("`looplings list {id}` shows its exercises"),
        ),
        error => error.into(),
    })
}

/// The exercise that a command was given or, without one, the next to solve.
pub fn exercise_or_next<'a>(
    course: &'a Course,
    progress: &Progress,
    id: Option<&str>,
) -> Result<&'a Exercise> {
    let next = match (id, progress.next(course)) {
        (Some(id), _) => return exercise(course, id),
        (None, Some(Step::Solve(exercise))) => Some(exercise),
        (None, Some(Step::Read(lesson))) => lesson.exercises().find(|it| progress.is_open(it)),
        (None, None) => None,
    };
    next.ok_or_else(|| {
        let hint = "name one; `looplings list` shows them all";
        failure("there is no next exercise", hint)
    })
}

/// Opens the learner's progress, and tells them of any trouble with it.
pub fn progress(course: &Course) -> Progress {
    let mut progress = Progress::open(course);
    report(&mut progress);
    progress
}

/// Tells the learner of any trouble with their progress file.
pub fn report(progress: &mut Progress) {
    progress
        .take_notices()
        .iter()
        .for_each(|it| output::note(it));
}

/// A command to suggest, for the same course as this one.
pub fn command(course: &Course, words: &[&str]) -> String {
    let folder = course.root().map(Path::to_string_lossy);
    let option = folder.iter().flat_map(|folder| ["--course", folder]);
    let quoted = words.iter().copied().chain(option).map(|word| {
        let is_bare = |letter: char| {
            letter.is_alphanumeric() || "-_.:".contains(letter) || is_separator(letter)
        };
        match word.chars().all(is_bare) {
            true => format!(" {word}"),
            false => format!(" '{}'", word.replace('\'', r"'\''")),
        }
    });
    format!("looplings{}", quoted.collect::<String>())
}

fn files(folder: &'static Dir) -> Vec<(&'static Path, &'static [u8])> {
    let own = folder.files().map(|file| (file.path(), file.contents()));
    own.chain(folder.dirs().flat_map(files)).collect()
}
