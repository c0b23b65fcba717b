//! The step budget. It counts work, not seconds, so every machine stops at the same point.

use super::Runtime;
use crate::{Endless, Stop};
use boa_engine::{Context, JsError, JsResult};
use std::cell::Cell;

/// What a job costs besides its instructions, in proportion to the real time it takes.
const STEPS_PER_JOB: u64 = 200;

#[derive(Default)]
pub(super) struct Budget {
    /// How many instructions Boa had left when the run began.
    allowance: Cell<usize>,
    instructions: Cell<u64>,
    charges: Cell<u64>,
    steps_before_job: Cell<u64>,
    steps_before_task: Cell<u64>,
    tasks: Cell<u64>,
    interval_rounds: Cell<u64>,
}

impl Runtime {
    /// Charges for work that the host does outside the interpreter.
    pub fn charge(&self, steps: u64) {
        self.budget
            .charges
            .update(|charges| charges.saturating_add(steps));
    }

    /// Notes that the running task is a round of an interval.
    pub fn count_interval_round(&self) {
        self.budget.interval_rounds.update(|rounds| rounds + 1);
        self.notice_endless_interval(self.budget.interval_rounds.get());
    }

    pub(super) fn instruction_limit(&self) -> usize {
        usize::try_from(self.options.max_steps).unwrap_or(usize::MAX)
    }

    pub(super) fn start_counting(&self, context: &Context) {
        self.budget.allowance.set(context.instructions_remaining());
    }

    pub(super) fn steps(&self) -> u64 {
        self.budget
            .instructions
            .get()
            .saturating_add(self.budget.charges.get())
    }

    pub(super) fn charge_job(&self, is_task: bool) {
        self.charge(STEPS_PER_JOB);
        self.budget.steps_before_job.set(self.steps());
        if is_task {
            self.budget.steps_before_task.set(self.steps());
            self.budget.tasks.update(|tasks| tasks + 1);
            if self.budget.tasks.get() == 2 {
                let mut run = self.run.borrow_mut();
                run.lines_before_tasks = run.lines.len();
            }
        }
        if self.has_printed_enough() {
            self.halt();
        }
    }

    /// Checks the budget, and gives the number of instructions run since the last check.
    pub(super) fn count_instructions(&self, context: &Context) -> JsResult<u64> {
        let used = (self.budget.allowance.get() - context.instructions_remaining()) as u64;
        let new = used - self.budget.instructions.replace(used);
        self.check_budget().map(|()| new)
    }

    pub(super) fn check_budget(&self) -> JsResult<()> {
        if self.steps() >= self.options.max_steps {
            return Err(self.out_of_steps());
        }
        Ok(())
    }

    pub(super) fn out_of_instructions(&self) -> JsError {
        if !self.halted.get() {
            self.budget.instructions.set(self.options.max_steps);
        }
        self.out_of_steps()
    }

    fn out_of_steps(&self) -> JsError {
        self.stop(Stop::OutOfSteps {
            kind: self.endless_since(0),
            max_steps: self.options.max_steps,
        })
    }

    /// Says what is endless: one job if it took most of the steps since `start`, or else one task
    /// with its microtasks, or else the tasks together.
    pub(super) fn endless_since(&self, start: u64) -> Endless {
        let budget = &self.budget;
        let took_most = |before: &Cell<u64>| before.get() <= start.midpoint(self.steps());
        if took_most(&budget.steps_before_job) {
            Endless::Loop
        } else if took_most(&budget.steps_before_task) {
            Endless::Microtasks
        } else if 4 * budget.interval_rounds.get() >= budget.tasks.get() {
            Endless::Interval
        } else {
            Endless::Tasks
        }
    }
}
