//! What the clock and chance can change, found by replaying with other seeds and clocks.

use crate::KeyError;
use crate::reading::Template;
use engine::trace::EventKind;
use engine::{Detail, JobId, Options, Program, Run};
use std::collections::{BTreeSet, HashMap};

/// Enough to notice, 99 times in 100, something that happens in one run of twenty.
const SEEDS: u64 = 100;

/// How many other clocks are tried. No program gets fewer replays, however heavy.
const CLOCKS: u64 = 3;

/// A template for each line of `usual` that has a varying part, by the line's index.
pub(crate) fn templates(
    program: &Program,
    options: &Options,
    usual: &Run,
) -> Result<HashMap<usize, Template>, KeyError> {
    if !usual.may_vary() {
        return Ok(HashMap::new());
    }
    let (replays, cause) = match usual {
        Run {
            used_random: true,
            steps,
            ..
        } => {
            let affordable = engine::DEFAULT_MAX_STEPS / 2 / steps.max(&1);
            (affordable.clamp(CLOCKS, SEEDS), "`Math.random`")
        }
        Run {
            read_clock: true, ..
        } => (CLOCKS, "the exact reading of the clock"),
        _ => (CLOCKS, "the size of the stack"),
    };
    let replay = |variation, detail| {
        let options = Options {
            variation,
            detail,
            ..options.clone()
        };
        engine::run(program, &options)
    };
    let mut usual_origins = None;
    let mut others: HashMap<usize, BTreeSet<String>> = HashMap::new();
    let mut only_reordered = true;
    for variation in 1..=replays as u32 {
        let detail = usual_origins
            .as_ref()
            .map_or(Detail::Plain, |_| Detail::Jobs);
        let mut other = replay(variation, detail);
        if other.stop.is_some() || other.lines.len() != usual.lines.len() {
            return Err(KeyError::NoFixedOrder { cause });
        }
        if other.texts() == usual.texts() {
            continue;
        }
        if detail == Detail::Plain {
            other = replay(variation, Detail::Jobs);
        }
        if *usual_origins.get_or_insert_with(|| origins(&replay(0, Detail::Jobs)))
            != origins(&other)
        {
            if usual.used_random {
                return Err(KeyError::NoFixedOrder { cause });
            }
            // The other clock has tipped a close call, and close calls are the races' job.
            continue;
        }
        only_reordered &= sorted(&other) == sorted(usual);
        for (index, line) in other.lines.into_iter().enumerate() {
            if line.text != usual.lines[index].text {
                others.entry(index).or_default().insert(line.text);
            }
        }
    }
    if only_reordered && !others.is_empty() {
        return Err(KeyError::NoFixedOrder { cause });
    }
    let template = |(index, texts): (usize, BTreeSet<String>)| {
        let texts = texts.iter().map(String::as_str);
        (index, Template::new(&usual.lines[index].text, texts))
    };
    Ok(others.into_iter().map(template).collect())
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

fn sorted(run: &Run) -> Vec<&str> {
    let mut texts = run.texts();
    texts.sort_unstable();
    texts
}
