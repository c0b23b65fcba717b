//! A program as it was pasted, with what the visitor has given it since.

use crate::server::{options, problem};
use engine::{Missing, Program, ProgramError, Run, Stop, parse_host, program_file};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tutor::Problem;

/// It is all text, so that a link can hold it.
#[derive(Default, Serialize, Deserialize)]
pub struct Source {
    source: String,
    /// Overrides the program's own.
    host: Option<String>,
    /// The answers to [`Missing::questions`], by the words for what was missing.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    given: BTreeMap<String, Vec<String>>,
}

impl From<&Program> for Source {
    fn from(program: &Program) -> Self {
        Self {
            source: program_file::for_learner(program),
            ..Self::default()
        }
    }
}

impl Source {
    /// The program with all that was given or can be assumed, and its usual run.
    pub fn complete(&self) -> Result<(Program, Run), Problem> {
        self.give(&mut self.parsed(Program::parse)?)
    }

    /// The program with all that was given. It may have a syntax error, which can be the answer.
    pub fn to_predict(&self) -> Result<Program, Problem> {
        let mut program = self.parsed(Program::parse_for_prediction)?;
        if !self.given.is_empty() {
            self.give(&mut program)?;
        }
        Ok(program)
    }

    fn parsed(
        &self,
        parse: fn(&str, &str) -> Result<Program, ProgramError>,
    ) -> Result<Program, Problem> {
        let program = parse("program", &self.source)?;
        let host = self.host.as_deref().map(parse_host).transpose();
        let host = host.map_err(|error| problem(error, "pick a host from the menu"))?;
        Ok(match host {
            Some(host) => program.with_host(host),
            None => program,
        })
    }

    /// Gives `program` each thing as it comes to miss it. Each answer is used once, since one
    /// that does not help would be asked for again. It returns what [`Self::complete`] does.
    fn give(&self, program: &mut Program) -> Result<(Program, Run), Problem> {
        let mut unused = self.given.clone();
        loop {
            let (complete, usual) = engine::with_assumptions(program, &options());
            let given = missing(&usual).and_then(|it| Some((it, unused.remove(&it.to_string())?)));
            let Some((missing, answers)) = given else {
                return Ok((complete, usual));
            };
            let advice = "change what you gave the program";
            (program.give(missing, &answers)).map_err(|error| problem(error, advice))?;
        }
    }
}

/// What stopped `run`, if that is something to ask for.
pub fn missing(run: &Run) -> Option<&Missing> {
    match &run.stop {
        Some(Stop::Missing(missing)) => Some(missing),
        _ => None,
    }
}
