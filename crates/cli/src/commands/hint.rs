//! `looplings hint`: one more hint each time.

use crate::args::{Global, HostOption};
use crate::failure::Exit;
use crate::{courses, input, output, paint, standing};
use anyhow::Result;
use engine::Program;
use render::text::{Line, Style};
use serde_json::json;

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
        return show(&program, program.front.hints.len(), global);
    }
    let course = courses::open(global)?;
    let mut progress = courses::progress(course);
    let exercise = courses::exercise_or_next(course, &progress, args.id.as_deref())?;
    let program = exercise.program()?;
    let total = program.front.hints.len();
    let taken = progress.exercise(&exercise.id).hints.saturating_add(1);
    progress.record_hints(&exercise.id, taken.min(total));
    courses::report(&mut progress);
    // Without a file to count in, asking again would never get further.
    let shown = if progress.is_saved() { taken } else { total };
    show(program, shown.min(total), global)
}

fn show(program: &Program, count: usize, global: &Global) -> Result<Exit> {
    let all = &program.front.hints;
    if global.json {
        output::json(&json!({ "id": program.name, "hints": all[..count], "total": all.len() }))?;
        return Ok(Exit::Success);
    }
    let mut lines = standing::hints(&all[..count], all.len(), paint::width());
    if all.is_empty() {
        lines.push(Line::from(format!("{} has no hints.", program.name)));
    } else if count < all.len() {
        lines.push(Line::styled("Ask again for the next one.", Style::Dim));
    }
    paint::print(&lines)?;
    Ok(Exit::Success)
}
