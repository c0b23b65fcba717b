//! Changes to the true rules, for finding out what a program would print under a false one.
//!
//! The event loop still hands out every job. A [`Policy`] can only hold one back until its
//! next turn, or have one run at once. A run without [`Rules`] pays for none of this.

mod pending;
mod rewrite;
mod survey;

pub use pending::{Kind, Pending, Waiting};
pub use rewrite::{Callee, Rewrite, Site};
pub use survey::{Series, Sign, Survey, Touched, touched};

/// What to change. The parts can be combined.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(
    unpredictable_function_pointer_comparisons,
    reason = "a copy equals its original"
)]
pub struct Rules {
    /// Makes the policy for one run.
    pub policy: Option<fn() -> Policy>,
    /// JavaScript that runs before the program. `js/rule.d.ts` describes what it can use.
    pub prelude: Option<&'static str>,
    pub rewrites: &'static [Rewrite],
    /// The rules can make a difference only if the true run shows all of these. A policy or
    /// a rewrite with no prelude needs none, as [`touched`] can tell by itself.
    pub signs: &'static [Sign],
}

impl Rules {
    /// No change.
    pub const TRUE: Self = Self {
        policy: None,
        prelude: None,
        rewrites: &[],
        signs: &[],
    };

    /// Has an idle thread get ready to follow them.
    pub fn compile_ahead(&self) {
        if let Some(prelude) = self.prelude {
            crate::compiled::Function::prelude(prelude).compile_ahead();
        }
    }
}

/// Says whether a job may run, now that its turn has come.
pub type Gate = Box<dyn FnMut(&Waiting, &Pending) -> bool>;

/// A change to the order in which jobs run.
pub enum Policy {
    /// A job that the gate refuses is held, and gets another turn after the next job that
    /// runs. Microtasks keep their order meanwhile, and so do `nextTick` callbacks.
    Gate(Gate),
    /// Of the microtasks that wait, those with the highest number go first.
    Priority(fn(&Waiting) -> u64),
    /// The tasks that it picks run as soon as they are ready, on top of code that is busy,
    /// and so do the microtasks that they queue.
    Interrupt(fn(&Waiting) -> bool),
    /// While code is busy, nothing comes any nearer to being due.
    StopClock,
}

impl Policy {
    pub fn gate(may_run: impl FnMut(&Waiting, &Pending) -> bool + 'static) -> Self {
        Self::Gate(Box::new(may_run))
    }
}
