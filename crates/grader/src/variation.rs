//! What the clock and chance can change, found by replaying with other seeds and clocks.

use crate::KeyError;
use crate::reading::{Samples, Template};
use engine::pool::share_out;
use engine::trace::{Event, EventKind, LoopEvent};
use engine::{Detail, JobId, Line, Options, Program, Run, Unsteady};
use std::cell::LazyCell;
use std::collections::HashMap;

/// Enough to notice, 99 times in 100, something that happens in one run of twenty.
const SEEDS: u64 = 100;

/// How many other clocks are tried. No program gets fewer replays, however heavy. The last
/// two are skewed alike, which tells a length of time from a date.
const CLOCKS: u64 = engine::MAX_SKEWED as u64 + 1;

/// How many other sizes of stack are tried: one odd and one even.
const STACKS: u64 = 2;

/// The cause of [`KeyError::NoFixedOrder`] when it is chance.
pub(crate) const CHANCE: &str = "`Math.random`";

/// A template for each line of `usual` that has a varying part or a time, by the line's index.
pub(crate) fn templates(
    program: &Program,
    options: &Options,
    usual: &Run,
) -> Result<HashMap<usize, Template>, KeyError> {
    let mut templates = from_replays(program, options, usual)?;
    if options.draws.is_some() {
        templates.extend(crate::paste::random_parts(program, options, usual));
    }
    Ok(templates)
}

fn from_replays(
    program: &Program,
    options: &Options,
    usual: &Run,
) -> Result<HashMap<usize, Template>, KeyError> {
    let Some(unsteady) = usual.varies_with() else {
        return Ok(HashMap::new());
    };
    let (replays, cause) = match unsteady {
        Unsteady::Chance => {
            let affordable = engine::DEFAULT_MAX_STEPS / 2 / usual.steps.max(1);
            (affordable.clamp(CLOCKS, SEEDS), CHANCE)
        }
        Unsteady::Machine => (
            CLOCKS,
            "something of the machine, such as `navigator` or the frames of `error.stack`",
        ),
        Unsteady::Clock => (CLOCKS, "the exact reading of the clock"),
        Unsteady::StackSize => (STACKS, "the size of the stack"),
    };
    let options = |variation, detail| Options {
        variation,
        detail,
        ..options.clone()
    };
    let has_number = |line: &Line| line.text.contains(|digit: char| digit.is_ascii_digit());
    let prints_times = usual.read_clock && usual.lines.iter().any(has_number);
    let run = |&variation: &u32| engine::run(program, &options(variation, Detail::Plain));
    // Later seeds wait their turn, since one that differs makes the rest needless.
    let mut first = Vec::from_iter(1..=replays.min(CLOCKS) as u32);
    first.extend(prints_times.then_some(engine::SLOW_MACHINE));
    // To a program that reads no date, the last clock is the one before it, a millisecond on.
    // It serves to tell what kind of number has changed, so it is needless if none has.
    let last_only_sorts_numbers = unsteady == Unsteady::Clock
        && prints_times
        && !["Date", "timeOrigin"].iter().any(|it| program.mentions(it));
    first.retain(|&variation| !last_only_sorts_numbers || variation != CLOCKS as u32);
    let mut made: HashMap<_, _> = first.iter().copied().zip(share_out(&first, run)).collect();
    let is_as_usual = |other: &Run| other.stop.is_none() && other.texts() == usual.texts();
    let is_settled = last_only_sorts_numbers && made.values().all(is_as_usual);
    let replays = replays - u64::from(is_settled);
    let mut replay = |variation| made.remove(&variation).unwrap_or_else(|| run(&variation));
    let traced = |variation, run: &Run| {
        engine::retrace(program, &options(variation, Detail::Jobs), run.clone())
    };
    let usual_traced = LazyCell::new(|| traced(0, usual));
    let mut samples: HashMap<usize, Samples> = HashMap::new();
    let mut skewed_alike = Vec::new();
    let mut only_reordered = true;
    for variation in 1..=replays as u32 {
        let other = replay(variation);
        if other.stop.is_some() || other.lines.len() != usual.lines.len() {
            // A close call can decide whether an interval beats once more before it is cleared.
            if !usual.used_random
                && !usual.choices.is_empty()
                && tasks_taken(&usual_traced) != tasks_taken(&traced(variation, &other))
            {
                continue;
            }
            return Err(KeyError::NoFixedOrder { cause });
        }
        if other.texts() != usual.texts() {
            if origins(&usual_traced) != origins(&traced(variation, &other)) {
                if usual.used_random || (usual.read_machine && !usual.read_clock) {
                    return Err(KeyError::NoFixedOrder { cause });
                }
                // The other clock has tipped a close call, and close calls are the races' job.
                continue;
            }
            only_reordered &= sorted(&other) == sorted(usual);
            for (index, text) in changed_lines(usual, &other) {
                samples.entry(index).or_default().varied.insert(text);
            }
        }
        if variation >= engine::MAX_SKEWED {
            skewed_alike.push(other.lines);
        }
    }
    if only_reordered && !samples.is_empty() {
        return Err(KeyError::NoFixedOrder { cause });
    }
    // One run alone cannot show that a number is steady.
    for lines in skewed_alike.iter().filter(|_| skewed_alike.len() > 1) {
        for (&index, samples) in &mut samples {
            samples.skewed_alike.insert(lines[index].text.clone());
        }
    }
    if prints_times {
        let slow = replay(engine::SLOW_MACHINE);
        let is_comparable = slow.lines.len() == usual.lines.len()
            && sorted(&slow) != sorted(usual)
            && origins(&usual_traced) == origins(&traced(engine::SLOW_MACHINE, &slow));
        for (index, text) in changed_lines(usual, &slow).filter(|_| is_comparable) {
            samples.entry(index).or_default().slow = Some(text);
        }
    }
    let template = |(index, line): (usize, &Line)| {
        let learnt = samples
            .get(&index)
            .and_then(|samples| Template::learn(&line.text, samples));
        let rounded = || usual.read_clock.then(|| Template::rounded(&line.text))?;
        Some((index, learnt.or_else(rounded)?))
    };
    Ok(usual
        .lines
        .iter()
        .enumerate()
        .filter_map(template)
        .collect())
}

/// What `other` prints in place of the usual lines, where that differs.
fn changed_lines(usual: &Run, other: &Run) -> impl Iterator<Item = (usize, String)> {
    let pairs = usual.lines.iter().zip(&other.lines).enumerate();
    pairs
        .filter(|(_, (usual, other))| usual.text != other.text)
        .map(|(index, (_, other))| (index, other.text.clone()))
}

/// For each printed line, its source line and how early its job was asked for.
fn origins(run: &Run) -> Vec<(Option<u32>, usize)> {
    let events = run.trace.iter().flat_map(|trace| &trace.events);
    let prints: Vec<_> = events
        .filter(|event| matches!(event.kind, EventKind::Printed(_)))
        .collect();
    let mut jobs: Vec<Option<JobId>> = prints.iter().map(|event| event.during).collect();
    jobs.sort_unstable();
    let rank = |job| jobs.partition_point(|&other| other < job);
    prints
        .iter()
        .map(|event| (event.line, rank(event.during)))
        .collect()
}

/// The jobs of a traced run, in the order in which they left their queues.
fn tasks_taken(run: &Run) -> Vec<JobId> {
    let events = run.trace.iter().flat_map(|trace| &trace.events);
    let taken = |event: &Event| match event.kind {
        EventKind::Loop(LoopEvent::Taken { job, .. }) => Some(job),
        _ => None,
    };
    events.filter_map(taken).collect()
}

fn sorted(run: &Run) -> Vec<&str> {
    let mut texts = run.texts();
    texts.sort_unstable();
    texts
}
