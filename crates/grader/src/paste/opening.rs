//! A prediction of how an endless program starts.

use crate::reading::{Entry, Reader};
use crate::{GradeError, visible};
use engine::{Endless, Options, Program, Run, Stop};
use model::words::without_numbers;
use std::collections::HashSet;

/// No more of a run than this is taught to the reader, which only has to count the lines.
const MAX_KNOWN_LINES: usize = 1_000;

const AND_SO_ON: [&str; 10] = [
    "...",
    "…",
    "and so on",
    "etc",
    "etc.",
    "forever",
    "for ever",
    "infinitely",
    "repeats",
    "repeating",
];

/// Whether `run` was cut short between jobs, where a real runtime would carry on.
pub(super) fn goes_on(run: &Run, options: &Options) -> bool {
    let is_endless = match run.stop {
        Some(Stop::OutOfSteps { kind, .. }) => kind != Endless::Loop,
        ref other => *other == Some(Stop::NeverEnds),
    };
    is_endless && options.first_lines.is_none()
}

pub(super) fn without_and_so_on(answer: &str) -> &str {
    let is_filler = |sign: char| sign.is_whitespace() || ",;()".contains(sign);
    let mut kept = answer;
    loop {
        let rest = kept.trim_end_matches(is_filler);
        let without = |ending: &&str| {
            let (start, end) = rest.split_at_checked(rest.len().checked_sub(ending.len())?)?;
            let is_whole = ending.starts_with(['.', '…']) || start.ends_with(is_filler);
            (is_whole && end.eq_ignore_ascii_case(ending)).then_some(start)
        };
        match AND_SO_ON.iter().find_map(without) {
            Some(start) => kept = start.trim_end_matches([' ', '\t', '\r', '\n', ',', ';', '(']),
            None => return kept,
        }
    }
}

/// How many printed lines `answer` is held to: as many as it has, but at least up to the first
/// that comes after a wait. Before that, nothing has been scheduled that could go wrong.
/// `None` if the answer goes on where it is not known whether the program does.
pub(super) fn length(
    program: &Program,
    options: &Options,
    start: &Run,
    answer: &str,
) -> Result<Option<usize>, GradeError> {
    let known = visible(start)
        .take(MAX_KNOWN_LINES)
        .map(|(_, text)| (text, None));
    let reader = Reader::new(known, &[], &program.code);
    let entries = reader.read(answer)?.entries;
    let typed = entries.len();
    // A line that was put too early has to be in the key, to be explained as coming later.
    let place = |entry: &Entry| {
        reader
            .usual
            .iter()
            .position(|&line| Some(line) == entry.meaning.line())
    };
    let latest = entries.iter().filter_map(place).max().unwrap_or(0);
    let wanted = |at_least: usize| typed.max(latest + 1).max(at_least);
    let through = |count: usize| visible(start).nth(count - 1).map(|(index, _)| index + 1);
    if is_starved(start) {
        // The chain may be only long, and let the tasks in after all.
        return Ok(through(wanted(until_repeat(start))));
    }
    let before_tasks = visible(start).take_while(|(index, _)| *index < start.lines_before_tasks);
    let wanted = wanted(before_tasks.count() + 1);
    Ok(Some(through(wanted).unwrap_or_else(|| {
        // A slow timer may yet print, long after the first rounds of the interval.
        let blanks = start.lines.len() - visible(start).count();
        let longer = Options {
            first_lines: Some(wanted + blanks),
            ..options.clone()
        };
        match typed > visible(start).count() {
            true => engine::run(program, &longer).lines.len(),
            false => start.lines.len(),
        }
    })))
}

fn is_starved(run: &Run) -> bool {
    matches!(run.stop, Some(Stop::OutOfSteps { kind, .. }) if kind == Endless::Microtasks)
}

/// How many lines `run` prints before one comes again, its numbers aside.
fn until_repeat(run: &Run) -> usize {
    let mut seen = HashSet::new();
    let words = visible(run).map(|(_, text)| without_numbers(text));
    words.take_while(|words| seen.insert(words.clone())).count()
}
