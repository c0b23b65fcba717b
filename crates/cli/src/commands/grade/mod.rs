//! `looplings grade`: one prediction, with the reason when it is wrong.

mod report;

use super::challenge::{self, grade::Solution};
use crate::args::{Global, HostOption};
use crate::failure::{Exit, failure};
use crate::{
    course_text, courses, full_screen, input, missing, output, paint, progress_file, prompt,
};
use anyhow::Result;
use engine::{Program, host_name, pool};
use grader::{KeyError, MAX_ANSWER_BYTES, Paste};
use report::Report;
use std::io::ErrorKind;
use std::path::Path;
use tutor::Progress;
use tutor::feedback::is_as_set;

#[derive(clap::Args)]
#[command(after_long_help = "Examples:
  looplings grade                                  paste a program, then predict it
  looplings grade zero-delay                       see an exercise, then predict it
  looplings grade snippet.js --answer \"a, c, b\"
  looplings grade snippet.js answer.txt --json
  looplings grade write-debounce mine.js --watch   check a solution on each save

Exits with 0 for a right answer, 1 for a wrong one, and 2 if it could not be graded.")]
pub struct Args {
    /// A file, an exercise or challenge id, or - for stdin. Left out, you are asked to paste a program
    program: Option<String>,

    /// A file that holds the prediction or the solution, or - for stdin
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

    /// Check a solution to a challenge again on each save, until it is right
    #[arg(long)]
    watch: bool,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    if let Some(challenge) = challenge::named(args.program.as_deref(), global)? {
        if args.answer.is_some() || args.reveal || args.host.host.is_some() {
            let message = "`--answer`, `--reveal` and `--host` are for predictions, not challenges";
            return Err(failure(message, "name only the file that holds your code"));
        }
        let solution = Solution::find(challenge, args.answer_file.as_deref(), global)?;
        return match args.watch {
            true => solution.watch(!args.no_save),
            false => solution.grade(!args.no_save),
        };
    }
    if args.watch {
        let hint = "name one, as in `looplings grade write-debounce mine.js --watch`";
        return Err(failure("`--watch` is for challenges", hint));
    }
    check_sources(args)?;
    let program = program(args, global)?;
    let given = given_answer(args)?;
    let was_asked = given.is_none();
    let paste = paste(program, given.as_deref(), global)?;
    let answer = given.map_or_else(|| ask(&paste), Ok)?;
    let (key, answer) = paste
        .key_for(&answer)
        .map_err(|error| failure(&error, error.hint()))?;

    let is_exercise = args.program.as_deref().is_some_and(input::names_exercise);
    let course = is_exercise.then(|| courses::open(global)).transpose()?;
    let exercise = course.and_then(|course| course.exercise(&key.program().name).ok());
    let key = key.in_lesson(exercise.map(|it| it.lesson.as_str()));
    let program = key.program();
    let counts = is_as_set(program, args.host.host) && !args.no_save;
    let mut progress = course.filter(|_| counts).map(progress_file::open);
    let grade = match &progress {
        Some(progress) => progress.grade(&key, answer),
        None => key.grade(answer),
    };
    let mut grade = grade.map_err(|error| failure(error, error.hint()))?;
    if program.host_assumed {
        let host = host_name(program.host);
        grade
            .notes
            .push(format!("Assumed the {host} host; `--host` picks another."));
    }

    if let Some(progress) = &mut progress {
        progress.record_unsaved(&key, &grade, Some(&program.name));
    }

    let report = Report {
        args,
        key: &key,
        grade: &grade,
        course,
        is_recorded: progress.is_some(),
        next_steps: (progress.as_ref())
            .filter(|_| grade.mark.verdict.is_right())
            .map(course_text::next_steps)
            .unwrap_or_default(),
    };
    let write = || match global.json {
        true => output::json(&report.json()),
        false => paint::print(&report.lines()),
    };
    // A disk can take far longer to save the answer than we took to grade it.
    let ((), written) = pool::meanwhile(|| progress.iter_mut().for_each(Progress::sync), write);
    let notices = progress.iter_mut().flat_map(Progress::take_notices);
    notices.for_each(|notice| output::note(&notice));
    // A reader that has closed the pipe may still want the verdict as an exit code.
    written.or_else(|error| match error.kind() {
        ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })?;

    let Some(line) = grade.differing_line else {
        return Ok(Exit::Success);
    };
    // With the answer on the command line this may be a script, which a question would halt.
    let may_offer = was_asked && !global.json && full_screen::is_available();
    if may_offer && prompt::confirm("Step through the run from there?")? {
        super::trace::open_at_line(program, &key.options_of(&grade.compared), line)?;
    }
    Ok(Exit::Wrong)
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
            input::program_with(Program::parse_for_prediction, name, &args.host, global)
        }
        _ => {
            let program = Program::parse_for_prediction("the pasted program", &prompt::program()?)?;
            Ok(args.host.apply(program))
        }
    }
}

/// Asks for what the program lacks until it can be predicted.
fn paste(program: Program, answer: Option<&str>, global: &Global) -> Result<Paste> {
    let mut program = Paste::as_meant(program, answer)?;
    loop {
        match Paste::new(&program, &global.options()) {
            Ok(paste) => return Ok(paste),
            Err(KeyError::Stopped(run)) if missing::supply(&mut program, &run)? => {}
            Err(KeyError::Stopped(run)) => return Err(super::run::stopped(&program, *run, global)),
            Err(error) => return Err(failure(&error, error.hint())),
        }
    }
}

/// The prediction, unless it has to be asked for.
fn given_answer(args: &Args) -> Result<Option<String>> {
    match args.answer_file.as_deref() {
        None => Ok(args.answer.clone()),
        Some("-") if prompt::is_possible() => Ok(None),
        Some(path) if path != "-" && !Path::new(path).exists() => Err(failure(
            format!("there is no answer file named {path}"),
            "check the path; to give the prediction itself, put `--answer` before it",
        )),
        Some(path) => input::read(path, MAX_ANSWER_BYTES).map(Some),
    }
}

fn ask(paste: &Paste) -> Result<String> {
    prompt::show(&render::lesson::question(paste.program(), paint::width()))?;
    if let Some(advice) = paste.advice() {
        prompt::show(&[render::text::Line::new().prose(advice)])?;
    }
    prompt::prediction()
}
