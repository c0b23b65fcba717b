//! Seeded random programs, for testing the engine against real runtimes and against itself.
//!
//! They are not meant for learners. Each one ends, prints a different label from every
//! place, and prints neither a time nor a random number. A statement takes whole lines and
//! its inside is indented, so that a program can be shrunk by dropping lines.

mod everyday;
mod hosts;
mod language;
mod syntax;

use anyhow::Result;
use engine::{Host, Program};
use fastrand::Rng;

/// Which features a program draws on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Flavour {
    /// Promises, `await`, async generators and timers. It names no host, and runs on any.
    Language,
    /// Also `nextTick`, `setImmediate`, events, messages, files and rejections.
    Node,
    /// Also events, clicks, messages, observers, frames and rejections.
    Browser,
    /// Ordinary code in every shape, for the interpreter. It names no host.
    Syntax,
    /// Timers, intervals, sleeps and blocks with round delays, as people write them.
    Everyday,
}

/// A random program, ready to run.
pub struct Sample {
    /// The whole program file.
    pub source: String,
    pub program: Program,
}

impl Sample {
    /// `host` is for a file that names none.
    pub fn read(name: &str, source: &str, host: Host) -> Result<Self> {
        let mut program = Program::parse(name, source)?;
        if program.host_assumed {
            program = program.with_host(host);
        }
        let source = source.to_string();
        Ok(Self { source, program })
    }
}

/// The same flavour, host and seed always give the same program.
/// `host` is for the flavours that suit either.
pub fn sample(flavour: Flavour, host: Host, seed: u64) -> Result<Sample> {
    let name = format!("{flavour:?} seed {seed}").to_lowercase();
    Sample::read(&name, &source(flavour, host, seed), host)
}

fn source(flavour: Flavour, host: Host, seed: u64) -> String {
    let mut writer = Writer {
        rng: Rng::with_seed(seed),
        flavour,
        labels: 0,
        fuel: 0,
    };
    let mut text = match flavour {
        Flavour::Language => String::new(),
        Flavour::Node => writer.node_opening(),
        Flavour::Browser => writer.browser_opening(),
        Flavour::Syntax => return writer.syntax_program(),
        Flavour::Everyday => return everyday::program(writer, host),
    };
    text += language::OPENING;
    for _ in 0..writer.rng.u32(2..=4) {
        writer.fuel = writer.rng.u32(2..=9);
        text += &(writer.statement(Scope::Plain) + "\n");
    }
    text + &writer.ruler()
}

/// What the function around a statement allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    Plain,
    Async,
    AsyncGenerator,
}

struct Writer {
    rng: Rng,
    flavour: Flavour,
    labels: u32,
    /// How many more parts that hold other parts the current top-level statement may have.
    fuel: u32,
}

impl Writer {
    fn burn(&mut self) -> bool {
        let had_fuel = self.fuel > 0;
        self.fuel = self.fuel.saturating_sub(1);
        had_fuel
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.rng.usize(..options.len())]
    }

    /// A name that has not been used yet.
    fn name(&mut self, stem: &str) -> String {
        self.labels += 1;
        format!("{stem}{}", self.labels)
    }

    fn log(&mut self, stem: &str) -> String {
        format!("console.log(\"{}\");", self.name(stem))
    }

    /// A line of output and up to two more statements.
    fn statements(&mut self, stem: &str, scope: Scope) -> Vec<String> {
        let mut statements = vec![self.log(stem)];
        for _ in 0..self.rng.u32(0..=2) {
            if self.fuel > 0 {
                statements.push(self.statement(scope));
            }
        }
        statements
    }

    fn block(&mut self, stem: &str, scope: Scope) -> String {
        braces(&self.statements(stem, scope))
    }

    /// A function for the host to call.
    fn callback(&mut self, stem: &str) -> String {
        let mut statements = self.statements(stem, Scope::Plain);
        if self.flavour != Flavour::Language && self.one_in(14) {
            statements.push(format!("throw new Error(\"{}\");", self.name("boom")));
        }
        format!("() => {}", braces(&statements))
    }

    fn statement(&mut self, scope: Scope) -> String {
        if !self.burn() {
            return self.log("log");
        }
        if scope != Scope::Plain && self.one_in(2) {
            return self.pause(scope);
        }
        let of_host = self.rng.u32(..5) < 3;
        match self.flavour {
            Flavour::Node if of_host => self.node_statement(),
            Flavour::Browser if of_host => self.browser_statement(),
            _ => self.language_statement(),
        }
    }
}

fn braces(statements: &[String]) -> String {
    format!("{{\n  {}\n}}", statements.join("\n").replace('\n', "\n  "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::ValueEnum;
    use engine::Options;
    use std::collections::HashSet;
    use std::time::Duration;

    #[test]
    fn a_seed_always_gives_the_same_program_and_no_other_seed_does() {
        for &flavour in Flavour::value_variants() {
            let program = |seed| source(flavour, Host::Node, seed);
            assert_eq!(program(7), program(7));
            assert_eq!((0..100).map(program).collect::<HashSet<_>>().len(), 100);
        }
    }

    #[test]
    fn every_program_parses_and_names_its_host() {
        for (flavour, host) in [
            (Flavour::Node, Host::Node),
            (Flavour::Browser, Host::Browser),
            (Flavour::Everyday, Host::Node),
            (Flavour::Everyday, Host::Browser),
        ] {
            for seed in 0..100 {
                let program = sample(flavour, host, seed).unwrap().program;
                assert_eq!(program.front.host, Some(host));
            }
        }
    }

    #[test]
    fn every_language_program_runs_to_its_end() {
        for seed in 0..40 {
            let Sample { source, program } = sample(Flavour::Language, Host::Node, seed).unwrap();
            let run = engine::run(&program, &Options::default());
            assert_eq!(run.stop, None, "{source}");
            assert!(
                !run.lines.is_empty() && run.varies_with().is_none(),
                "{source}"
            );
        }
    }

    #[test]
    fn every_everyday_program_ends_within_a_second_and_throws_nothing() {
        for host in [Host::Node, Host::Browser] {
            for seed in 0..40 {
                let Sample { source, program } = sample(Flavour::Everyday, host, seed).unwrap();
                let run = engine::run(&program, &Options::default());
                assert!(run.stop.is_none() && run.uncaught.is_empty(), "{source}");
                let last = run.lines.last().unwrap();
                assert!(last.time < Duration::from_secs(1), "{source}");
            }
        }
    }
}
