//! Runs programs for real, on whichever runtime each one asks for.

use crate::node::Node;
use crate::{Browser, Error, Result, page};
use engine::recording::{Output, Recording};
use engine::{Host, Line, Options, Program};
use std::cmp::Reverse;
use std::time::Duration;

/// How much longer than ours a real run may take.
const GRACE: Duration = Duration::from_secs(15);

/// The longest program that we wait for.
const LONGEST: Duration = Duration::from_secs(120);

/// The real runtimes. Each is found or started when it is first needed, and one browser
/// serves every program.
#[derive(Default)]
pub struct Runtimes {
    node: Option<Node>,
    browser: Option<Browser>,
}

impl Runtimes {
    /// The name and version of the runtime for `host`.
    pub fn name(&mut self, host: Host) -> Result<String> {
        match host {
            Host::Node => Ok(format!("Node {}", self.node()?.version)),
            Host::Browser => Ok(format!("Chromium {}", self.browser()?.version())),
            Host::Whiteboard => Err(Error::Whiteboard),
        }
    }

    /// Runs a program once, for real. It is expected to print its last line after `needs`.
    pub fn run(&mut self, program: &Program, needs: Duration) -> Result<Vec<Line>> {
        if needs > LONGEST {
            return Err(Error::TooLong {
                needs,
                limit: LONGEST,
            });
        }
        match program.host {
            Host::Node => self.node()?.run(program, needs + GRACE),
            Host::Browser => {
                let lines = page::run(self.browser()?, program, needs + GRACE);
                if lines.is_err() {
                    // The page may be stuck in a loop.
                    self.browser = None;
                }
                lines
            }
            Host::Whiteboard => Err(Error::Whiteboard),
        }
    }

    /// Runs a program `runs` times. `source` is the whole file that it was read from.
    /// The engine need not be able to run it.
    pub fn record(&mut self, program: &Program, source: &str, runs: u32) -> Result<Recording> {
        let ours = engine::run(program, &Options::default());
        let last = ours.lines.last().filter(|_| ours.stop.is_none());
        let needs = last.map_or(Duration::ZERO, |line| line.time);
        let mut outputs: Vec<Output> = Vec::new();
        for _ in 0..runs {
            let lines = self.run(program, needs)?;
            let lines: Vec<_> = lines.into_iter().map(|line| line.text).collect();
            match outputs.iter_mut().find(|output| output.lines == lines) {
                Some(output) => output.times += 1,
                None => outputs.push(Output { times: 1, lines }),
            }
        }
        outputs.sort_by_key(|output| Reverse(output.times));
        Ok(Recording {
            name: program.name.clone(),
            source: source.to_string(),
            runtime: self.name(program.host)?,
            outputs,
            time_ms: None,
        })
    }

    fn node(&mut self) -> Result<&Node> {
        let node = self.node.take().map_or_else(Node::find, Ok)?;
        Ok(self.node.insert(node))
    }

    fn browser(&mut self) -> Result<&mut Browser> {
        let browser = self.browser.take().map_or_else(page::launch, Ok)?;
        Ok(self.browser.insert(browser))
    }
}
