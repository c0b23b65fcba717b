//! `cargo xtask real`: the exercises and some random programs, on real Node and Chromium.

use crate::trial::{self, Tally};
use anyhow::{Result, bail};
use course::Course;
use course::generator::random::{self, Flavour};
use engine::Host;
use verify::Verdict;

/// The seeds are fixed, so that a failure comes from a change and not from luck.
const SAMPLE: [(Flavour, u64); 4] = [
    (Flavour::Language, 100),
    (Flavour::Node, 60),
    (Flavour::Browser, 30),
    (Flavour::Syntax, 200),
];

/// How many more runs a program gets, once the others are done, if its first did not agree.
const SECOND_CHANCES: u32 = 4;

/// A program fails only if no run at all agrees, so a busy machine cannot fail it by
/// itself. Rare differences are shown, and are for `fuzz` to hunt.
pub fn run() -> Result<()> {
    let mut programs = Vec::new();
    for exercise in Course::open(xtask::root())?.exercises() {
        programs.push(exercise.program()?.clone());
    }
    programs.retain(|program| program.host != Host::Whiteboard);
    for (flavour, count) in SAMPLE {
        for seed in 0..count {
            let name = format!("{} seed {seed}", flavour.name());
            programs.push(crate::fuzz::parse(&name, &random::program(flavour, seed))?);
        }
    }

    let mut runtimes = xtask::runtimes()?;
    println!(
        "{} and {}",
        runtimes.name(Host::Node)?,
        runtimes.name(Host::Browser)?
    );
    let mut tally = Tally::default();
    let mut doubtful = Vec::new();
    for program in &programs {
        let trial = trial::run(&mut runtimes, program, 1)?;
        tally.add(&program.name, &trial);
        if trial.verdict() > Verdict::Stalled {
            println!("== {}\n{trial}", program.name);
        }
        if !trial.ever_agreed() {
            doubtful.push(program);
        }
    }
    print!("{tally}");
    let mut failed = Vec::new();
    for program in doubtful {
        if trial::run(&mut runtimes, program, SECOND_CHANCES)?.ever_agreed() {
            println!("{} agreed when it was run again", program.name);
        } else {
            failed.push(program.name.as_str());
        }
    }
    if !failed.is_empty() {
        bail!(
            "no real run printed one of our orders for: {}",
            failed.join(", ")
        );
    }
    Ok(())
}
