//! Seeded random programs, for testing the engine against real runtimes and against itself.
//!
//! They are not meant for learners. Each one ends, prints a different label from every
//! place, and reads neither the clock nor `Math.random`. A statement takes whole lines and
//! its inside is indented, so that a program can be shrunk by dropping lines.

mod hosts;
mod language;
mod syntax;

use fastrand::Rng;

/// Which features a program draws on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    /// Promises, `await`, async generators and timers. It names no host, and runs on any.
    Language,
    /// Also `nextTick`, `setImmediate`, events, messages, files and rejections.
    Node,
    /// Also events, clicks, messages, observers, frames and rejections.
    Browser,
    /// Ordinary code in every shape, for the interpreter. It names no host.
    Syntax,
}

impl Flavour {
    pub const ALL: [Self; 4] = [Self::Language, Self::Node, Self::Browser, Self::Syntax];

    pub fn name(self) -> &'static str {
        match self {
            Self::Language => "language",
            Self::Node => "node",
            Self::Browser => "browser",
            Self::Syntax => "syntax",
        }
    }
}

/// A whole program file. The same flavour and seed always give the same one.
pub fn program(flavour: Flavour, seed: u64) -> String {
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
    use engine::{Host, Options, Program};
    use std::collections::HashSet;

    #[test]
    fn a_seed_always_gives_the_same_program_and_no_other_seed_does() {
        for flavour in Flavour::ALL {
            assert_eq!(program(flavour, 7), program(flavour, 7));
            let programs: HashSet<_> = (0..100).map(|seed| program(flavour, seed)).collect();
            assert_eq!(programs.len(), 100);
        }
    }

    #[test]
    fn every_program_parses_and_names_its_host() {
        for (flavour, host) in [
            (Flavour::Node, Host::Node),
            (Flavour::Browser, Host::Browser),
        ] {
            for seed in 0..100 {
                let program = Program::parse("random", &program(flavour, seed)).unwrap();
                assert_eq!(program.front.host, Some(host));
            }
        }
    }

    #[test]
    fn every_language_program_runs_to_its_end() {
        for seed in 0..40 {
            let text = program(Flavour::Language, seed);
            let run = engine::run(
                &Program::parse("random", &text).unwrap(),
                &Options::default(),
            );
            assert_eq!(run.stop, None, "{text}");
            assert!(!run.lines.is_empty() && !run.may_vary(), "{text}");
        }
    }
}
