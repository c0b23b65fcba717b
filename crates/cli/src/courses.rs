//! The course that a command works on: ours, which is in the binary, or a teacher's.

use crate::args::Global;
use crate::failure::failure;
use crate::{output, progress_file};
use anyhow::Result;
use course::{Course, CourseError, Exercise};
use std::path::{Path, is_separator};
use std::sync::OnceLock;
use tutor::Progress;

pub use tutor::built_in_course as built_in;

/// The course that `--course` names, or the built-in one.
pub fn open(global: &Global) -> Result<&'static Course> {
    static TEACHERS: OnceLock<Result<Course, CourseError>> = OnceLock::new();
    let Some(folder) = &global.course else {
        return Ok(built_in());
    };
    let course = TEACHERS.get_or_init(|| Course::open(folder));
    Ok(course.as_ref().map_err(Clone::clone)?)
}

/// The exercise with this id. The name of a folder or lesson gets its own advice.
pub fn exercise<'a>(course: &'a Course, id: &str) -> Result<&'a Exercise> {
    course.exercise(id).map_err(|error| match error {
        CourseError::Unknown { .. } if Path::new(id).is_dir() => {
            failure(format!("{id} is a directory"), "name one file in it")
        }
        CourseError::Unknown { .. } if course.find_challenge(id).is_some() => failure(
            format!("`{id}` is a challenge, not a program"),
            format!(
                "`{}` writes its starter file",
                command(course, &["start", id])
            ),
        ),
        CourseError::Unknown { .. } if course.lesson(id).is_ok() => failure(
            format!("`{id}` is a lesson, not an exercise"),
            format!("`looplings list {id}` shows its exercises"),
        ),
        error => error.into(),
    })
}

/// The exercise that a command was given or, without one, the next to solve.
pub fn exercise_or_next<'a>(progress: &Progress<'a>, id: Option<&str>) -> Result<&'a Exercise> {
    if let Some(id) = id {
        return exercise(progress.course(), id);
    }
    progress.current_exercise().ok_or_else(|| {
        let hint = "name one; `looplings list` shows them all";
        failure("there is no next exercise", hint)
    })
}

/// Opens the learner's progress, and tells them of any trouble with it.
pub fn progress(course: &Course) -> Progress<'_> {
    let mut progress = progress_file::open(course);
    report(&mut progress);
    progress
}

/// Tells the learner of any trouble with their progress file.
pub fn report(progress: &mut Progress<'_>) {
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
