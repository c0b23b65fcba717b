//! One program tried on the engine and for real, as `fuzz` and `real` report it.

use anyhow::Result;
use engine::{Browser, Host, Options, Program};
use grader::{Key, KeyError};
use std::collections::BTreeMap;
use std::fmt;
use verify::{Comparison, Runtimes, Verdict};

/// One of the three judges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Runtime {
    Node,
    Chromium,
    Firefox,
}

impl Runtime {
    pub fn host(self) -> Host {
        self.family().map_or(Host::Node, |_| Host::Browser)
    }

    fn family(self) -> Option<Browser> {
        match self {
            Self::Node => None,
            Self::Chromium => Some(Browser::Chromium),
            Self::Firefox => Some(Browser::Firefox),
        }
    }

    pub fn start(self) -> Runtimes {
        Runtimes::with_browser(self.family())
    }

    /// The orders that this runtime may print.
    pub fn key(self, program: &Program) -> Result<Key, KeyError> {
        Key::new(
            program,
            &Options {
                browser: self.family(),
                ..Options::default()
            },
        )
    }
}

pub enum Trial {
    Compared(Comparison),
    /// One side could not run it.
    Failed(String),
}

/// It is an error only if no other program could be tried either.
pub fn run(
    runtime: Runtime,
    runtimes: &mut Runtimes,
    program: &Program,
    runs: u32,
) -> Result<Trial> {
    let key = match runtime.key(program) {
        Ok(key) => key,
        Err(error) => return Ok(Trial::Failed(error.to_string())),
    };
    match runtimes.compare(&key, runs) {
        Ok(comparison) => Ok(Trial::Compared(comparison)),
        Err(error) if error.is_about_the_program() => Ok(Trial::Failed(error.to_string())),
        Err(error) => Err(error.into()),
    }
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Compared(comparison) => comparison.verdict(),
            Self::Failed(_) => Verdict::Different,
        }
    }

    pub fn ever_agreed(&self) -> bool {
        matches!(self, Self::Compared(comparison) if comparison.ever_agreed())
    }

    /// Whether every run fell behind, so that only more runs can tell a stall from a fault.
    pub fn only_stalled(&self) -> bool {
        self.verdict() == Verdict::Stalled && !self.ever_agreed()
    }

    /// Whether both went wrong in the same sort of way.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Compared(_), Self::Compared(_)) => self.verdict() == other.verdict(),
            (Self::Failed(one), Self::Failed(other)) => one == other,
            _ => false,
        }
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outputs = match self {
            Self::Compared(comparison) => &comparison.outputs,
            Self::Failed(problem) => return writeln!(formatter, "{problem}"),
        };
        for seen in outputs {
            write!(formatter, "{:?} x{}", seen.verdict, seen.times)?;
            if let Some(nearest) = &seen.nearest {
                write!(formatter, ", {:.1?} behind", nearest.lag)?;
            }
            write!(formatter, "\n{}", seen.difference().unwrap_or_default())?;
        }
        Ok(())
    }
}

/// The names of the programs that had each verdict.
#[derive(Default)]
pub struct Tally(BTreeMap<Verdict, Vec<String>>);

impl Tally {
    pub fn add(&mut self, name: &str, trial: &Trial) {
        self.0
            .entry(trial.verdict())
            .or_default()
            .push(name.to_string());
    }

    pub fn worst(&self) -> Verdict {
        self.0.keys().copied().max().unwrap_or(Verdict::Usual)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (&verdict, names) in &self.0 {
            write!(formatter, "{verdict:?}: {}", names.len())?;
            if verdict > Verdict::Possible {
                write!(formatter, " ({})", names.join(", "))?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}
