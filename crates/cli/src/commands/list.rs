//! `looplings list`: the lessons and exercises, and which are done.

use crate::args::Global;
use crate::failure::Exit;
use crate::{courses, output, paint, standing};
use anyhow::Result;
use course::{Exercise, Lesson, Progress};
use render::lesson::spaced;
use serde_json::{Value, json};

#[derive(clap::Args)]
#[command(after_long_help = "Examples:
  looplings list
  looplings list 3")]
pub struct Args {
    /// List only this lesson: its number, name or id
    lesson: Option<String>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let course = courses::open(global)?;
    let lessons = match &args.lesson {
        Some(name) => std::slice::from_ref(course.lesson(name)?),
        None => course.lessons(),
    };
    let progress = courses::progress(course);
    if global.json {
        let lessons: Vec<_> = lessons.iter().map(|it| as_json(it, &progress)).collect();
        output::json(&json!({ "lessons": lessons }))?;
        return Ok(Exit::Success);
    }
    let block = |lesson: &Lesson| {
        let heading = standing::lesson_row(course, lesson, &progress);
        let rows = lesson
            .exercises()
            .map(|it| standing::exercise_row(it, &progress));
        std::iter::once(heading).chain(rows).collect()
    };
    let tally = progress.tally(lessons.iter().flat_map(Lesson::unordered_exercises));
    let total = vec![standing::bar(tally, 30).plain(" solved")];
    paint::print(&spaced(lessons.iter().map(block).chain([total])))?;
    Ok(Exit::Success)
}

pub fn as_json(lesson: &Lesson, progress: &Progress) -> Value {
    let exercise = |exercise: &Exercise| {
        let record = progress.exercise(&exercise.id);
        let program = exercise.program();
        json!({
            "id": exercise.id,
            "title": exercise.title(),
            "host": program.as_ref().ok().map(|it| engine::host_name(it.host)),
            "solved": record.solved,
            "skipped": record.skipped,
            "attempts": record.attempts,
            "hints_taken": record.hints,
            "error": program.err().map(|error| error.to_string()),
        })
    };
    json!({
        "id": lesson.id,
        "title": lesson.title(),
        "minutes": lesson.minutes(),
        "core": lesson.is_core(),
        "read": progress.has_read(&lesson.id),
        "exercises": lesson.exercises().map(exercise).collect::<Vec<_>>(),
    })
}
