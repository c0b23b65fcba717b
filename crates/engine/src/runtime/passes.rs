//! The passes over a program that make up one run: a plain one, then a replay for V8's error
//! messages if they are needed, then a traced one if a trace is wanted.

use super::{Realm, Runtime, catch_boa_panic};
use crate::trace::Trace;
use crate::{Detail, Options, Playback, Program, Run, Stop, wording};
use std::rc::Rc;

/// Probes make a traced run take this many times the instructions of a plain one, at most.
const TRACING_OVERHEAD: u64 = 2;
const FULL_TRACING_OVERHEAD: u64 = 30;

/// How much of a program that never ends goes into a full trace.
const ENDLESS_TRACE_STEPS: u64 = 2_000_000;

/// A run with no trace, whatever the detail in `options`.
pub(crate) fn run(program: &Program, options: &Options) -> Run {
    let plain = Options {
        detail: Detail::Plain,
        ..options.clone()
    };
    let first = run_once(program, plain.clone(), None);
    if !first.playback.rewords {
        return first;
    }
    let max_steps = wording::steps_for_replay(&first, options);
    let reworded = run_once(
        program,
        Options {
            max_steps,
            series: None,
            ..plain
        },
        Some(&first.playback),
    );
    Run {
        playback: first.playback,
        ..reworded
    }
}

/// `plain` again, with a trace in the detail of `options`.
pub(crate) fn retrace(program: &Program, options: &Options, plain: &Run) -> Run {
    if options.detail == Detail::Full
        && let Some(trace) = full_trace(program, options, plain)
    {
        let trace = Some(trace);
        return Run {
            trace,
            ..plain.clone()
        };
    }
    let options = Options {
        max_steps: plain.steps.saturating_mul(TRACING_OVERHEAD) + 100_000,
        detail: Detail::Jobs,
        ..options.clone()
    };
    let traced = run_once(program, options, Some(&plain.playback));
    Run {
        stop: plain.stop.clone().or(traced.stop),
        steps: plain.steps,
        playback: plain.playback.clone(),
        ..traced
    }
}

/// `None` for a program that notices the probes, say by listing its globals. A trace
/// of its jobs is better than a trace of some other run.
fn full_trace(program: &Program, options: &Options, plain: &Run) -> Option<Trace> {
    let is_endless = matches!(plain.stop, Some(Stop::OutOfSteps { .. }));
    let mut max_steps = plain.steps.saturating_mul(FULL_TRACING_OVERHEAD) + 100_000;
    if is_endless {
        max_steps = plain.steps.min(ENDLESS_TRACE_STEPS);
    }
    let options = Options {
        max_steps,
        ..options.clone()
    };
    let traced = run_once(program, options, Some(&plain.playback));
    let mut trace = traced.trace?;
    trace.truncated |= is_endless;
    let agrees = if trace.truncated {
        plain.lines.starts_with(&traced.lines)
    } else {
        (&plain.lines, &plain.stop) == (&traced.lines, &traced.stop)
    };
    agrees.then_some(trace)
}

fn run_once(program: &Program, options: Options, earlier: Option<&Playback>) -> Run {
    let runtime = Rc::new(Runtime::new(program, options, earlier));
    match Realm::for_run(&runtime) {
        Ok(mut realm) => {
            let context = &mut realm.context;
            if let Err(cause) = catch_boa_panic(|| runtime.run_to_end(context)) {
                // An exhausted budget is the usual cause, and then the one to report.
                let _ = runtime.count_instructions(context);
                runtime.stop(Stop::EngineFailed(cause));
            }
            realm.put_aside(&runtime);
        }
        Err(error) => drop(runtime.stop(Stop::EngineFailed(error.to_string()))),
    }
    runtime.finish()
}
