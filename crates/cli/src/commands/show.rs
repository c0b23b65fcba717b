//! `looplings show`: a program, as a question.

use crate::args::{Global, HostOption};
use crate::failure::Exit;
use crate::{courses, input, output, paint, standing};
use anyhow::Result;
use course::Exercise;
use engine::Program;
use render::lesson::{markdown, question, spaced};
use render::text::{Line, Style};
use serde_json::{Value, json};

#[derive(clap::Args)]
#[command(after_long_help = "Examples:
  looplings show
  looplings show zero-delay")]
pub struct Args {
    /// An exercise id or a file [default: your next exercise]
    id: Option<String>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let width = paint::width();
    if let Some(path) = args.id.as_deref().filter(|it| !input::names_exercise(it)) {
        let program = input::program(path, &HostOption { host: None }, global)?;
        match global.json {
            true => output::json(&as_json(&program, None))?,
            false => paint::print(&question(&program, width))?,
        }
        return Ok(Exit::Success);
    }

    let course = courses::open(global)?;
    let progress = courses::progress(course);
    let exercise = courses::exercise_or_next(course, &progress, args.id.as_deref())?;
    let program = exercise.program()?;
    let solved = progress.exercise(&exercise.id).solved;
    if global.json {
        output::json(&as_json(program, Some((exercise, solved))))?;
        return Ok(Exit::Success);
    }
    let heading = vec![
        Line::styled(
            standing::lesson_name(course, course.lesson_of(exercise)),
            Style::Dim,
        ),
        Line::styled(standing::exercise_name(course, exercise), Style::Heading),
    ];
    let ending = if solved {
        let title = Line::styled("Solved: ", Style::Good).plain(exercise.title());
        let explanation = program.front.explanation.as_deref().unwrap_or_default();
        [title.wrap(width), markdown(explanation, width)].concat()
    } else {
        let ask = Line::styled("What does it print, and in which order?", Style::Emphasis);
        let steps = standing::exercise_commands(course, exercise, &["grade", "hint"]);
        [vec![ask], standing::commands(&steps)].concat()
    };
    paint::print(&spaced([heading, question(program, width), ending]))?;
    Ok(Exit::Success)
}

/// The title and explanation are `null` until the exercise is solved.
fn as_json(program: &Program, exercise: Option<(&Exercise, bool)>) -> Value {
    let solved = exercise.is_some_and(|(_, solved)| solved);
    let front = solved.then_some(&program.front);
    json!({
        "id": program.name,
        "lesson": exercise.map(|(exercise, _)| &exercise.lesson),
        "host": engine::host_name(program.host),
        "given": program.given(),
        "code": program.question_code(),
        "solved": solved,
        "title": front.map(|front| &front.title),
        "explanation": front.map(|front| &front.explanation),
    })
}
