//! The keys of a question on pasted code. If it never ends, or leaves its order to chance, each
//! answer needs a key of its own.

use crate::Problem;
use engine::{Options, Program};
use grader::{Key, Paste};

pub struct Pasted {
    program: Program,
    options: Options,
}

impl Pasted {
    /// `program` is from [`Program::parse_for_prediction`].
    pub fn new(program: &Program, options: &Options) -> Self {
        let (program, options) = (program.clone(), options.clone());
        Self { program, options }
    }

    /// A key to set the question with, and what to know before answering.
    pub fn sample_key(&self) -> Result<(Key, Option<&'static str>), Problem> {
        let paste = self.paste(None)?;
        let advice = paste.advice();
        Ok((paste.sample_key()?, advice))
    }

    /// The key to grade `answer` with, and the part of `answer` to grade.
    pub fn key_for<'a>(&self, answer: &'a str) -> Result<(Key, &'a str), Problem> {
        Ok(self.paste(Some(answer))?.key_for(answer)?)
    }

    fn paste(&self, answer: Option<&str>) -> Result<Paste, Problem> {
        let program = Paste::as_meant(self.program.clone(), answer)?;
        Ok(Paste::new(&program, &self.options)?)
    }
}
