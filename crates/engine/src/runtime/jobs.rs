//! How each kind of job is queued and run.

use super::Runtime;
use crate::env::Job;
use crate::trace::{EventKind, JobKind};
use boa_engine::{Context, JsResult};
use event_loop::{Engine, JobId, Outcome};

impl Engine<Job> for Context {
    fn run(&mut self, id: JobId, job: Job) -> Outcome {
        Runtime::of(self).take_turn(id, job, self)
    }

    fn report_rejections(&mut self) -> bool {
        let runtime = Runtime::of(self);
        !runtime.has_small_jobs_left() && runtime.report_rejections(self)
    }
}

impl Runtime {
    /// Calls into the program with a frame on the call stack. An error that it does not
    /// catch is reported while that frame is still there, and gives `None`.
    pub fn in_frame<T>(
        &self,
        context: &mut Context,
        call: impl FnOnce(&mut Context) -> JsResult<T>,
    ) -> Option<T> {
        let entered = self.event_loop.enter(self.hooks.running.get());
        let result = entered
            .map_err(|overflow| self.overflow(overflow))
            .and_then(|()| call(context));
        self.notice_changes(context);
        let value = result
            .map_err(|error| self.report_error(error, context))
            .ok();
        if entered.is_ok() {
            self.event_loop.leave();
        }
        value
    }

    pub(super) fn run_job(&self, id: JobId, job: Job, context: &mut Context) -> Outcome {
        let is_task = !matches!(job, Job::Promise(_) | Job::Small(_));
        let printed = self.run.borrow().lines.len();
        self.charge_job(is_task);
        if let Some(logbook) = &self.options.logbook {
            logbook.begin(id, &self.event_loop.schedule());
        }
        let outer = self.hooks.running.replace(id);
        if id == JobId::SCRIPT {
            self.describe(id, || JobKind::Script, None, context);
        }
        self.record(EventKind::Began(id), None);
        let is_module = matches!(job, Job::Script) && self.program.module;
        let outcome = match job {
            Job::Frameless(_) => Outcome::CleanedUp,
            _ => Outcome::Returned,
        };
        let finished = match job {
            Job::Script => self.in_frame(context, |context| self.run_main(context)),
            Job::Promise(job) => {
                self.in_frame(context, |context| self.run_promise_job(job, context))
            }
            Job::Small(steps) | Job::Task(steps) => {
                self.in_frame(context, |context| steps(context))
            }
            Job::Frameless(steps) => steps(context)
                .map_err(|error| self.report_error(error, context))
                .ok(),
        };
        match is_task {
            true if self.run.borrow().lines.len() > printed => self.refuse_if_order_is_uncertain(),
            true => {}
            false => self.small_job_ended(finished.is_none()),
        }
        // This also notices a budget that ran out after an `await`, where Boa drops the
        // error. Any failure has halted the loop already.
        let _ = self.sync(context);
        self.notice_changes(context);
        self.record(EventKind::Ended(id), None);
        self.hooks.running.set(outer);
        if is_module && self.host() == event_loop::Host::Node {
            // Node runs a module from a microtask, so the other microtasks go before ticks.
            self.event_loop.run_microtasks(context);
        }
        finished.map_or(Outcome::Threw, |()| outcome)
    }
}
