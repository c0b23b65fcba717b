//! `looplings grade`: one prediction, with the reason when it is wrong.

use crate::args::{Global, HostOption};
use crate::failure::{Exit, failure};
use crate::{attempt, courses, feedback, input, output, paint, prompt};
use anyhow::Result;
use course::Progress;
use engine::{Program, host_name};
use grader::{Grade, Key, KeyError, MAX_ANSWER_BYTES};
use render::text::{Line, Style};
use serde_json::json;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_long_help = "Examples:
  looplings grade                                  paste a program, then predict it
  looplings grade zero-delay                       see an exercise, then predict it
  looplings grade snippet.js --answer \"a, c, b\"
  looplings grade snippet.js answer.txt --json

Exits with 0 for a right prediction, 1 for a wrong one, and 2 if it could not be graded.")]
pub struct Args {
    /// A file, an exercise id, or - for stdin. Left out, you are asked to paste a program
    program: Option<String>,

    /// A file that holds the prediction, or - for stdin
    answer_file: Option<String>,

    /// The prediction: its lines with commas, arrows or line ends between them
    #[arg(
        short,
        long,
        value_name = "TEXT",
        conflicts_with = "answer_file",
        allow_hyphen_values = true
    )]
    answer: Option<String>,

    #[command(flatten)]
    host: HostOption,

    /// Show the whole right order too
    #[arg(long)]
    reveal: bool,

    /// Leave your progress as it is, as when the answer is someone else's
    #[arg(long)]
    no_save: bool,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    check_sources(args)?;
    let program = program(args, global)?;
    let key = Key::new(&program, &global.options()).map_err(|error| match error {
        KeyError::Stopped(run) => super::run::stopped(&program, *run, global),
        error => failure(&error, error.hint()),
    })?;
    let answer = answer(args, &program)?;

    let as_set = as_set(args, &program);
    let is_exercise = args.program.as_deref().is_some_and(input::names_exercise);
    let mut notices = Vec::new();
    let grade = if is_exercise && as_set && !args.no_save {
        let mut progress = Progress::open(courses::open(global)?);
        let grade = attempt::grade_and_record(&key, &answer, Some(&program.name), &mut progress);
        notices = progress.take_notices();
        grade
    } else {
        key.grade(&answer)
    };
    let mut grade = grade.map_err(|error| failure(error, error.hint()))?;
    if program.host_assumed {
        let host = host_name(program.host);
        grade
            .notes
            .push(format!("Assumed the {host} host; `--host` picks another."));
    }

    let is_right = grade.mark.verdict.is_right();
    let lesson = program
        .front
        .explanation
        .as_deref()
        .filter(|_| is_right && as_set);
    let written = if global.json {
        output::json(&as_json(&grade, &program, lesson, args))
    } else {
        paint::print(&as_lines(&grade, lesson, args))
    };
    notices.iter().for_each(|notice| output::note(notice));
    // A reader that has closed the pipe may still be waiting for the verdict as an exit code.
    match written {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if is_right => Ok(Exit::Success),
        _ => Ok(Exit::Wrong),
    }
}

/// Without a terminal nobody can be asked, and stdin can hold only one thing.
fn check_sources(args: &Args) -> Result<()> {
    let usage = "try `looplings grade PROGRAM --answer \"a, c, b\"`";
    match (args.program.as_deref(), args.answer_file.as_deref()) {
        _ if prompt::is_possible() => Ok(()),
        (None, _) => Err(failure(
            "no program was given, and there is no terminal to ask on",
            usage,
        )),
        (Some("-"), Some("-")) => Err(failure(
            "stdin cannot hold both the program and the prediction",
            usage,
        )),
        (_, None) if args.answer.is_none() => Err(failure(
            "no prediction was given, and there is no terminal to ask on",
            "give it with `--answer \"a, c, b\"`, or name a file that holds it, or - for stdin",
        )),
        _ => Ok(()),
    }
}

fn program(args: &Args, global: &Global) -> Result<Program> {
    match args.program.as_deref() {
        Some(name) if name != "-" || !prompt::is_possible() => {
            input::program(name, &args.host, global)
        }
        _ => {
            let program = Program::parse("the pasted program", &prompt::program()?)?;
            Ok(args.host.apply(program))
        }
    }
}

fn answer(args: &Args, program: &Program) -> Result<String> {
    match (&args.answer, args.answer_file.as_deref()) {
        (Some(text), _) => Ok(text.clone()),
        (_, Some(path)) if path != "-" && !Path::new(path).exists() => Err(failure(
            format!("there is no answer file named {path}"),
            "check the path; to give the prediction itself, put `--answer` before it",
        )),
        (_, Some(path)) if path != "-" || !prompt::is_possible() => {
            input::read(path, MAX_ANSWER_BYTES)
        }
        _ => {
            prompt::show(&render::lesson::question(program, paint::width()))?;
            prompt::prediction()
        }
    }
}

/// Whether the program runs under its own host. Under another it is another question, to
/// which its explanation and the learner's progress do not apply.
fn as_set(args: &Args, program: &Program) -> bool {
    args.host.host.is_none() || program.front.host == Some(program.host)
}

fn as_lines(grade: &Grade, lesson: Option<&str>, args: &Args) -> Vec<Line> {
    let width = paint::width();
    let mut sections = vec![feedback::lines(grade, width)];
    sections.extend(lesson.map(|text| feedback::paragraph(text, width)));
    if args.reveal {
        sections.push(feedback::revealed(grade));
    } else if !grade.mark.verdict.is_right() {
        let offer = "Try again, or add `--reveal` to see the whole order.";
        sections.push(Line::styled(offer, Style::Dim).wrap(width));
    }
    feedback::sections(sections)
}

fn as_json(
    grade: &Grade,
    program: &Program,
    lesson: Option<&str>,
    args: &Args,
) -> serde_json::Value {
    let mut result = json!({
        "verdict": grade.mark.verdict,
        "score": grade.mark.score,
        "first_difference": grade.mark.first_difference.map(|index| index + 1),
        "explanation": lesson.filter(|_| grade.explanation.is_empty()).unwrap_or(&grade.explanation).trim(),
        "misconceptions": grade.mark.misconceptions,
        "prediction": grade.prediction.lines(),
        "host": host_name(program.host),
        "host_assumed": program.host_assumed,
        "notes": grade.notes,
    });
    if args.reveal {
        result["expected"] = json!(grade.compared.texts());
    }
    result
}
