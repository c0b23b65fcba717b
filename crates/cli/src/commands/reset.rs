//! `looplings reset`: forget progress, after asking.

use crate::args::Global;
use crate::failure::{Exit, failure};
use crate::{courses, output, paint};
use anyhow::Result;
use course::{Course, CourseError};
use render::text::Line;
use serde_json::json;
use std::io::{self, IsTerminal};
use tutor::wording::count;
use tutor::{Scope, Tally};

#[derive(clap::Args)]
#[command(after_long_help = "Examples:
  looplings reset zero-delay
  looplings reset 3
  looplings reset --yes")]
pub struct Args {
    /// An exercise id, or a lesson's number, name or id [default: the whole course]
    name: Option<String>,

    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let course = courses::open(global)?;
    let scope = scope(course, args.name.as_deref())?;
    let mut progress = courses::progress(course);
    let (what, tally) = match scope {
        Scope::Exercise(it) => (format!("the exercise {}", it.id), progress.tally([it])),
        Scope::Challenge(it) => {
            let solved = progress.exercise(&it.id).solved.into();
            (
                format!("the challenge {}", it.id),
                Tally {
                    solved,
                    ..Tally::default()
                },
            )
        }
        Scope::Lesson(it) => (
            format!("the lesson {}", it.id),
            progress.tally(it.exercises()),
        ),
        Scope::Course => ("the whole course".into(), progress.course_tally()),
    };
    let solved = count(tally.solved, "solved exercise");
    let agreed = args.yes || confirm(&format!("Forget your progress in {what} ({solved})?"))?;
    if agreed {
        progress.reset(scope);
        courses::report(&mut progress);
        if !progress.is_saved() {
            let hint = "the note above says why the progress file cannot be written";
            return Err(failure("nothing was reset", hint));
        }
    }
    match (global.json, agreed) {
        (true, _) => output::json(&json!({ "reset": agreed, "scope": what }))?,
        (false, true) => paint::print(&[Line::from(format!("Reset {what}."))])?,
        (false, false) => output::print("Nothing was reset.\n")?,
    }
    Ok(Exit::Success)
}

fn scope<'a>(course: &'a Course, name: Option<&str>) -> Result<Scope<'a>, CourseError> {
    let Some(name) = name else {
        return Ok(Scope::Course);
    };
    if let Some(challenge) = course.find_challenge(name) {
        return Ok(Scope::Challenge(challenge));
    }
    match (course.exercise(name), course.lesson(name)) {
        (Ok(exercise), _) => Ok(Scope::Exercise(exercise)),
        (Err(CourseError::Unknown { .. }), Ok(lesson)) => Ok(Scope::Lesson(lesson)),
        (Err(CourseError::Unknown { .. }), Err(_)) => {
            let lessons = course.lessons().iter().map(|it| it.id.as_str());
            let names = lessons.chain(course.unordered_exercises().map(|it| it.id.as_str()));
            Err(CourseError::Unknown {
                kind: "exercise or lesson",
                name: name.into(),
                nearest: course::nearest(name, names),
            })
        }
        (Err(error), _) => Err(error),
    }
}

fn confirm(question: &str) -> Result<bool> {
    if !io::stdin().is_terminal() {
        let message = "reset asks first, and there is no terminal to ask on";
        return Err(failure(message, "add `--yes` to reset without being asked"));
    }
    Ok(crate::prompt::confirm(question)?)
}
