//! Runs programs for real, on whichever runtime each one asks for.

use crate::node::Node;
use crate::page::{self, Tab};
use crate::{Error, Result};
use engine::recording::{Output, Recording};
use engine::{Browser, Host, Line, Options, Program};
use std::cmp::Reverse;
use std::time::Duration;

/// How much longer than ours a real run may take.
const GRACE: Duration = Duration::from_secs(15);

/// The longest program that we wait for.
const LONGEST: Duration = Duration::from_secs(120);

/// The real runtimes. Each is found or started when it is first needed, and one browser
/// serves every program.
pub struct Runtimes {
    node: Option<Node>,
    family: Option<Browser>,
    browser: Option<Box<dyn Tab>>,
}

/// When the engine prints the program's last line, or zero if it cannot run it.
pub fn time_needed(program: &Program) -> Duration {
    let ours = engine::run(program, &Options::default());
    let last = ours.lines.last().filter(|_| ours.stop.is_none());
    last.map_or(Duration::ZERO, |line| line.time)
}

impl Runtimes {
    /// With no `family`, the browser is whichever is installed.
    pub fn with_browser(family: Option<Browser>) -> Self {
        Self {
            node: None,
            family,
            browser: None,
        }
    }

    /// The family of the browser that runs browser programs.
    pub fn family(&mut self) -> Result<Browser> {
        let family = self
            .family
            .map_or_else(crate::find::installed_browser, Ok)?;
        Ok(*self.family.insert(family))
    }

    /// The name and version of the runtime for `host`.
    pub fn name(&mut self, host: Host) -> Result<String> {
        match host {
            Host::Node => Ok(format!("Node {}", self.node()?.version)),
            Host::Browser => Ok(format!(
                "{:?} {}",
                self.family()?,
                self.browser()?.version()
            )),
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

    /// Runs a program `runs` times. `source` is what the recording keeps of it.
    /// The engine need not be able to run it.
    pub fn record(&mut self, program: &Program, source: &str, runs: u32) -> Result<Recording> {
        let needs = time_needed(program);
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

    fn browser(&mut self) -> Result<&mut dyn Tab> {
        let family = self.family()?;
        let browser = self
            .browser
            .take()
            .map_or_else(|| page::launch(family), Ok)?;
        Ok(self.browser.insert(browser).as_mut())
    }
}
