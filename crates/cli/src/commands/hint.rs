//! `looplings hint`: one more hint each time.

use crate::args::{Global, HostOption};
use crate::failure::Exit;
use crate::{course_text, courses, input, output, paint};
use anyhow::Result;
use render::text::{Line, Style};
use serde_json::json;
use tutor::view::Hints;

#[derive(clap::Args)]
#[command(after_long_help = "Examples:
  looplings hint
  looplings hint zero-delay")]
pub struct Args {
    /// An exercise id, or a file to see all of its hints [default: your next exercise]
    id: Option<String>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    if let Some(path) = args.id.as_deref().filter(|it| !input::names_exercise(it)) {
        let program = input::program(path, &HostOption { host: None }, global)?;
        return show(
            &program.name,
            &Hints::first(usize::MAX, &program.front.hints),
            global,
        );
    }
    let mut progress = courses::progress(courses::open(global)?);
    if let Some(challenge) = super::challenge::named(args.id.as_deref(), global)? {
        let hints = progress.take_challenge_hint(challenge)?;
        courses::report(&mut progress);
        return show(&challenge.id, &hints, global);
    }
    let exercise = courses::exercise_or_next(&progress, args.id.as_deref())?;
    let hints = progress.take_hint(exercise)?;
    courses::report(&mut progress);
    show(&exercise.id, &hints, global)
}

fn show(id: &str, hints: &Hints, global: &Global) -> Result<Exit> {
    if global.json {
        output::json(&json!({ "id": id, "hints": hints.taken, "total": hints.total }))?;
        return Ok(Exit::Success);
    }
    let mut lines = course_text::hints(hints, paint::width());
    if hints.total == 0 {
        lines.push(Line::from(format!("{id} has no hints.")));
    } else if hints.has_more() {
        lines.push(Line::styled("Ask again for the next one.", Style::Dim));
    }
    paint::print(&lines)?;
    Ok(Exit::Success)
}
