//! The course that a command works on: ours, which is in the binary, or a teacher's.

use crate::args::Global;
use crate::failure::failure;
use anyhow::Result;
use course::{Course, CourseError, Exercise};
use include_dir::{Dir, include_dir};
use std::path::Path;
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

fn files(folder: &'static Dir) -> Vec<(&'static Path, &'static [u8])> {
    let own = folder.files().map(|file| (file.path(), file.contents()));
    own.chain(folder.dirs().flat_map(files)).collect()
}
