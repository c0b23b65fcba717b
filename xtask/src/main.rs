//! Repository chores: `cargo xtask --help`.
//!
//! Each chore is one module, with its clap `Args` and a `run` function. What chores
//! share is in `lib.rs`.

mod bench;
mod check;
mod diagnosis;
mod fuzz;
mod globals;
mod layout;
mod misconceptions;
mod mutants;
mod package;
mod page_test;
mod pictures;
mod random;
mod real;
mod record;
mod samples;
mod simulate;
mod survey;
mod test262;
mod trace_check;
mod trial;
mod web;

use clap::Parser;
use std::process::ExitCode;

/// Chores for people who work on Looplings.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Find faults in the lessons and exercises
    Check(check::Args),
    /// Time every command, beside Node
    Bench(bench::Args),
    /// Refresh the order in which a Linux release lays out its functions
    Layout,
    /// Refresh the list of beliefs in docs/misconceptions.md
    Misconceptions(misconceptions::Args),
    /// Score the diagnosis on labelled wrong answers
    Diagnosis(diagnosis::Args),
    /// Put simulated learners through practice and placement
    Simulate(simulate::Args),
    /// Break the challenges' model solutions, and list the mutants that still pass
    Mutants(mutants::Args),
    /// Record what real Node or a real browser prints for some programs
    Record(record::Args),
    /// Compare random programs with real Node, Chromium or Firefox
    Fuzz(fuzz::Args),
    /// Compare the exercises and some random programs with all three, as CI does
    Real,
    /// Run a copy of test262, and fail on a wrong result in a test that Node passes
    Test262(test262::Args),
    /// Refresh the lists of what real Node and Chromium have
    Globals(xtask::Generated),
    /// Check that tracing changes nothing, on the corpus, the exercises and random programs
    TraceCheck(trace_check::Args),
    /// Test the page of `trace --html` in a real browser
    PageTest,
    /// Build the release archive and the npm packages for this machine, and try them
    Package(package::Args),
    /// Build the site's engine and scripts, for `looplings site`
    Web(web::Args),
    /// Use the site in Chromium and Firefox, and compare it with the binary
    WebTest,
    /// Draw the pictures in the README
    Pictures,
    /// Print the sample worksheet and answer key in docs/
    Samples,
}

fn run(chore: Chore) -> anyhow::Result<()> {
    match chore {
        Chore::Check(args) => check::run(&args),
        Chore::Bench(args) => bench::run(&args),
        Chore::Layout => layout::run(),
        Chore::Misconceptions(args) => misconceptions::run(&args),
        Chore::Diagnosis(args) => diagnosis::run(&args),
        Chore::Simulate(args) => simulate::run(&args),
        Chore::Mutants(args) => mutants::run(&args),
        Chore::Record(args) => record::run(&args),
        Chore::Fuzz(args) => fuzz::run(&args),
        Chore::Real => real::run(),
        Chore::Test262(args) => test262::run(&args),
        Chore::Globals(generated) => globals::run(generated),
        Chore::TraceCheck(args) => trace_check::run(&args),
        Chore::PageTest => page_test::run(),
        Chore::Package(args) => package::run(&args),
        Chore::Web(args) => web::run(&args),
        Chore::WebTest => web::test(),
        Chore::Pictures => pictures::run(),
        Chore::Samples => samples::run(),
    }
}

fn main() -> ExitCode {
    let chore = Chore::parse();
    match run(chore) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            if let Some(error) = error.downcast_ref::<verify::Error>() {
                eprintln!("hint: {}", error.hint());
            }
            ExitCode::FAILURE
        }
    }
}
