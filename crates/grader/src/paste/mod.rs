//! Grades a program as people really paste it: one that leans on things that it does not bring,
//! never ends, or leaves its order to chance. None of these has one [`Key`], as an exercise must,
//! so the key is chosen once the prediction is known.

mod chance;
mod opening;

pub(crate) use chance::random_parts;
pub use chance::{RandomOrders, random_orders};

use crate::beliefs::observers;
use crate::{GradeError, Key, KeyError};
use engine::rules::Rules;
use engine::{Options, Program, ProgramError, Run, Stop};

/// A program that can be predicted.
pub struct Paste {
    program: Program,
    options: Options,
    kind: Kind,
}

enum Kind {
    Fixed(Box<Key>),
    /// It holds the lines that the program starts with.
    Endless(Box<Run>),
    Random,
}

/// Why a prediction for a [`Paste`] could not be graded.
#[derive(Debug, Clone, thiserror::Error)]
pub enum PasteError {
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error(transparent)]
    Grade(#[from] GradeError),
    #[error(
        "no run that was tried printed this order, but the random numbers allow too many to rule it out"
    )]
    TooManyOrders,
}

impl PasteError {
    /// What to do about it.
    pub fn hint(&self) -> String {
        match self {
            Self::Key(error) => error.hint(),
            Self::Grade(error) => error.hint(),
            Self::TooManyOrders => "put fixed numbers in the place of `Math.random`".into(),
        }
    }
}

impl Paste {
    /// Settles what only an `answer` can: whether an error is the point of the program, or comes
    /// from how it was copied. `program` is from [`Program::parse_for_prediction`].
    pub fn as_meant(mut program: Program, answer: Option<&str>) -> Result<Program, ProgramError> {
        let letters = answer.unwrap_or_default().to_lowercase().replace(' ', "");
        if let Some(rejected) = &program.rejected
            && !rejected.seems_meant()
            && !letters.contains("syntaxerror")
        {
            return Err(Box::new(rejected.error.clone()).into());
        }
        program.filled_in.lacks_no_function |= letters.contains("referenceerror");
        Ok(program)
    }

    /// If the run is stopped for something [`engine::Missing`], ask its questions, pass the
    /// answers to [`Program::give`], and try again.
    pub fn new(program: &Program, options: &Options) -> Result<Self, KeyError> {
        // A wrong answer will need these next, and the first run leaves a thread idle.
        observers(program).iter().for_each(Rules::compile_ahead);
        let mut program = program.clone();
        let mut key = Key::new(&program, options);
        if matches!(&key, Err(KeyError::Stopped(run)) if matches!(run.stop, Some(Stop::Missing(_))))
        {
            let (complete, usual) = engine::with_assumptions(&program, options);
            program = complete;
            key = match usual.stop {
                Some(_) => Err(KeyError::Stopped(Box::new(usual))),
                None => Key::new(&program, options),
            };
        }
        let kind = match key {
            Ok(key) => Kind::Fixed(Box::new(key)),
            Err(KeyError::Stopped(run)) if opening::goes_on(&run, options) => Kind::Endless(run),
            Err(KeyError::NoFixedOrder { cause }) if cause == crate::variation::CHANCE => {
                Kind::Random
            }
            Err(error) => return Err(error),
        };
        Ok(Self {
            program,
            options: options.clone(),
            kind,
        })
    }

    /// The program, with what was assumed for it.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What to know before predicting.
    pub fn advice(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Fixed(_) => None,
            Kind::Endless(_) => Some("This program keeps going. Predict how it starts."),
            Kind::Random => Some("Chance decides part of this. Predict any one outcome."),
        }
    }

    /// A key for one way in which the program can go, for use before there is an answer.
    pub fn sample_key(mut self) -> Result<Key, PasteError> {
        match self.kind {
            Kind::Random => {
                self.options.draws = Some(Vec::new());
                Ok(Key::new(&self.program, &self.options)?)
            }
            _ => Ok(self.key_for("")?.0),
        }
    }

    /// The key to grade `answer` with, and the part of `answer` to grade.
    pub fn key_for(self, answer: &str) -> Result<(Key, &str), PasteError> {
        let Self {
            program,
            mut options,
            kind,
        } = self;
        match kind {
            Kind::Fixed(key) => Ok((*key, answer)),
            Kind::Endless(start) => {
                let answer = opening::without_and_so_on(answer);
                let length = opening::length(&program, &options, &start, answer)?;
                options.first_lines = Some(length.ok_or(KeyError::Stopped(start))?);
                Self::new(&program, &options)?.key_for(answer)
            }
            Kind::Random => {
                options.draws = Some(chance::nearest(&program, &options, answer)?);
                Ok((Key::new(&program, &options)?, answer))
            }
        }
    }
}
