//! `cargo xtask fuzz`: random programs, on the engine and on real runtimes.

use crate::trial::{self, Tally};
use anyhow::{Result, bail};
use course::generator::random::{self, Flavour};
use engine::{Host, Options, Program};
use std::time::{Duration, Instant};
use verify::Verdict;

/// After this, a program is shown as small as it has got.
const SHRINK_PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// What the programs use: language, node, browser or syntax
    #[arg(value_parser = parse_flavour)]
    flavour: Flavour,

    /// How many programs to try
    #[arg(long, default_value_t = 200)]
    count: u64,

    /// The seed of the first program. The others count up from it
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// How many of the programs that differ to shrink. The rest are shown whole
    #[arg(long, value_name = "N", default_value_t = 3)]
    shrink: usize,

    /// Print the programs, and run none
    #[arg(long)]
    print: bool,
}

fn parse_flavour(name: &str) -> Result<Flavour, &'static str> {
    let found = Flavour::ALL
        .into_iter()
        .find(|flavour| flavour.name() == name);
    found.ok_or("use language, node, browser or syntax")
}

pub fn run(args: &Args) -> Result<()> {
    let mut runtimes = xtask::runtimes()?;
    let mut tally = Tally::default();
    let mut shrunk = 0;
    for seed in args.seed..args.seed.saturating_add(args.count) {
        let mut text = random::program(args.flavour, seed);
        if args.print {
            println!("{text}");
            continue;
        }
        let name = format!("{} seed {seed}", args.flavour.name());
        let mut trial = trial::run(&mut runtimes, &parse(&name, &text)?, 1)?;
        tally.add(&name, &trial);
        let done = seed - args.seed + 1;
        if done.is_multiple_of(100) {
            eprintln!("tried {done} of {}", args.count);
        }
        if trial.verdict() < Verdict::Unknown {
            continue;
        }
        if trial.verdict() == Verdict::Different && shrunk < args.shrink {
            shrunk += 1;
            eprintln!("shrinking {name}");
            let started = Instant::now();
            let runs = if trial.ever_agreed() { 4 } else { 1 };
            text = shrink(&text, |smaller| {
                if started.elapsed() > SHRINK_PATIENCE {
                    return Ok(false);
                }
                let Ok(program) = parse(&name, smaller) else {
                    return Ok(false);
                };
                // Dropping a declaration makes another program, not a smaller one.
                if !engine::run(&program, &Options::default())
                    .notes()
                    .is_empty()
                {
                    return Ok(false);
                }
                let again = trial::run(&mut runtimes, &program, runs)?;
                let is_alike = again.is_like(&trial);
                if is_alike {
                    trial = again;
                }
                Ok(is_alike)
            })?;
        }
        println!("== {name}\n{text}\n{trial}");
    }
    if !args.print {
        println!("{tally}");
    }
    if tally.worst() > Verdict::Stalled {
        bail!("not every real output was accepted");
    }
    Ok(())
}

/// A language program is tried on Node, which is much quicker to ask than a browser.
pub fn parse(name: &str, text: &str) -> Result<Program> {
    let program = Program::parse(name, text)?;
    Ok(if program.host_assumed {
        program.with_host(Host::Node)
    } else {
        program
    })
}

/// Drops one statement after another, for as long as what is left `still_fails`.
fn shrink(text: &str, mut still_fails: impl FnMut(&str) -> Result<bool>) -> Result<String> {
    let mut lines: Vec<&str> = text.lines().collect();
    let code_start = lines
        .iter()
        .position(|line| *line == "---*/")
        .map_or(0, |end| end + 1);
    loop {
        let before = lines.len();
        let mut first = code_start;
        while first < lines.len() {
            let end = first + statement_length(&lines[first..]);
            let smaller = [&lines[..first], &lines[end..]].concat();
            if still_fails(&smaller.join("\n"))? {
                lines = smaller;
            } else {
                first += 1;
            }
        }
        if lines.len() == before {
            return Ok(lines.join("\n"));
        }
    }
}

/// A statement ends at the first line that is as little indented and opens no block.
fn statement_length(lines: &[&str]) -> usize {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let opens = |index: usize| {
        lines
            .get(index + 1)
            .is_some_and(|next| indent(next) > indent(lines[index]))
    };
    let ends = |&index: &usize| indent(lines[index]) <= indent(lines[0]) && !opens(index);
    (0..lines.len())
        .find(ends)
        .map_or(lines.len(), |last| last + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn shrinking_keeps_only_the_statements_around_the_fault() {
        let text = "a();\nb(() => {\n  c();\n  d(() => {\n    e();\n  });\n  fault();\n});\nf();";
        let shrunk = super::shrink(text, |smaller| {
            Ok(smaller.contains("fault") && engine::Program::parse("a.js", smaller).is_ok())
        });
        assert_eq!(shrunk.unwrap(), "b(() => {\n  fault();\n});");
    }
}
