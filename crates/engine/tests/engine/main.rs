//! The engine, tested through whole programs.

mod boa_faults;
mod browser;
mod compiled;
mod console;
mod corpus;
mod errors;
mod full_trace;
mod giving_way;
mod irrelevant_text;
mod language;
mod limits;
mod node;
mod program_files;
mod real_members;
mod timers;
mod timings;
mod typescript;

use looplings_engine::{Options, Program, Run, Stop, run};

#[track_caller]
fn parse(source: &str) -> Program {
    Program::parse("test.js", source).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn run_source(source: &str) -> Run {
    run(&parse(source), &Options::default())
}

/// Checks that `source` runs to its end and usually prints `expected`.
#[track_caller]
fn check(source: &str, expected: &[&str]) {
    let run = run_source(source);
    assert_eq!(run.stop, None);
    assert_eq!(run.texts(), expected);
}

/// Checks that `source` is refused, in words that include `what`.
#[track_caller]
fn check_refused(source: &str, what: &str) {
    match run_source(source).stop {
        Some(Stop::Unmodelled(named)) => assert!(named.contains(what), "{named}"),
        other => panic!("it was not refused: {other:?}"),
    }
}
