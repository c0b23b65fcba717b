//! Whether a program makes a fair question.

use super::Problem;
use engine::search::all_orders;
use engine::{Options, Program, ProgramError, Run, Stop, Unsteady};
use std::path::Path;

/// How many other runs are compared with the usual one. Chance needs more, since an
/// unlikely branch may take many tries to show itself.
const OTHER_CLOCKS: u32 = 4;
const OTHER_SEEDS: u32 = 32;

/// The usual run, if it is the answer that any real run would bear out.
pub fn answer_key(file: &Path, program: &Program, options: &Options) -> Result<Run, Problem> {
    let at = |line, message: &str, hint: &str| Err(Problem::new(file, line, message, hint));
    let start = program.first_line;
    if program.front.has_ranges() {
        let message = "a range in `network` leaves no one order to predict";
        return at(start, message, "give each `after` one number");
    }
    let usual = engine::usual_run(program, options);
    match &usual.stop {
        Some(Stop::Syntax(error)) => return at(start, &error.to_string(), &error.hint()),
        Some(stop) => return at(start, &stop.to_string(), &stop.hint()),
        None if usual.lines.is_empty() => {
            let hint = "give the learner something to predict, with `console.log`";
            return at(start, "the program prints nothing", hint);
        }
        None => {}
    }
    if let Some(unsteady) = usual.varies_with()
        && varies(program, options, &usual)
    {
        let (cause, names): (_, &[&str]) = match unsteady {
            Unsteady::Chance => ("chance", &["random", "crypto"]),
            Unsteady::Machine => (
                "the machine or the runtime's version",
                &["navigator", ".stack", "sort"],
            ),
            Unsteady::Clock => ("the clock", &["Date", "performance", "hrtime", "time"]),
            Unsteady::StackSize => ("the size of the stack", &[]),
        };
        let mut lines = program.code.lines();
        let line = lines.position(|line| names.iter().any(|name| line.contains(name)));
        let message = format!("the output depends on {cause}");
        let hint = "print something that is the same in every run";
        return at(start + line.unwrap_or(0), &message, hint);
    }
    let orders = all_orders(program, options, &usual, 2);
    if let Some(stop) = &orders.stop {
        return at(start, &format!("in an unusual order, {stop}"), &stop.hint());
    }
    match (orders.runs.len() > 1, program.front.races) {
        (true, false) => at(
            start,
            "the program has a race, so more than one order is right",
            "`looplings run --all` lists them; remove the race, or say `races: true` if it is the subject",
        ),
        (false, _) if !orders.complete => at(
            start,
            "the search for races ran out of budget",
            "make the program smaller, or raise `--max-steps`",
        ),
        (false, true) => at(
            start,
            "the front matter says `races: true`, but only one order is possible",
            "take `races: true` out",
        ),
        _ => Ok(usual),
    }
}

fn varies(program: &Program, options: &Options, usual: &Run) -> bool {
    let runs = if usual.used_random {
        OTHER_SEEDS
    } else {
        OTHER_CLOCKS
    };
    let differs = |variation| {
        let options = Options {
            variation,
            ..options.clone()
        };
        engine::run(program, &options).texts() != usual.texts()
    };
    (1..=runs).any(differs)
}

/// Why the program that starts on line `start` cannot be read.
pub fn unparsed(file: &Path, start: usize, error: &ProgramError) -> Problem {
    let (line, message) = match error {
        ProgramError::Syntax(error) => (error.line, format!("syntax error: {}", error.cause())),
        ProgramError::FrontMatter { source, .. } => (
            source.line.unwrap_or(start),
            format!("the front matter is not valid: {source}"),
        ),
        other => (start, other.to_string()),
    };
    Problem::new(file, line, message, error.hint())
}
