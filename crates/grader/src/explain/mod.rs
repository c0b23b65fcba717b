//! Says, from the trace, why a line cannot come where it was put.

use crate::Prediction;
use crate::reading::LineId;
use engine::{Program, Run};

/// A wrong prediction, beside the nearest right order.
pub(crate) struct Mistake<'a> {
    pub program: &'a Program,
    pub prediction: &'a Prediction,
    /// The index of the first difference.
    pub place: usize,
    /// The right order, with its trace.
    pub run: &'a Run,
    /// The ids of its lines, blank ones aside.
    pub printed: &'a [LineId],
}

pub(crate) fn mistake(mistake: &Mistake) -> String {
    let _ = (
        mistake.program,
        mistake.prediction,
        mistake.run,
        mistake.printed,
    );
    format!("The first difference is at line {}.", mistake.place + 1)
}

pub(crate) fn race(_: &Run, _: &Program) -> String {
    "Two tasks raced, and either may win.".into()
}
