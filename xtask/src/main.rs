//! Repository chores: `cargo xtask --help`.
//!
//! Each chore is one module, with its clap `Args` and a `run` function. What chores
//! share is in `lib.rs`.

mod check;
mod record;

use clap::Parser;
use std::process::ExitCode;

/// Chores for people who work on Looplings.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Find faults in the lessons and exercises
    Check(check::Args),
    /// Record what real Node or a real browser prints for some programs
    Record(record::Args),
}

fn run(chore: Chore) -> anyhow::Result<()> {
    match chore {
        Chore::Check(args) => check::run(&args),
        Chore::Record(args) => record::run(&args),
    }
}

fn main() -> ExitCode {
    let chore = Chore::parse();
    match engine::on_engine_thread(move || run(chore)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
