//! Errors that nothing catches, and rejections that nothing handles.

use super::{Job, Runtime};
use crate::env::Scheduler;
use crate::{Stop, api, wording};
use boa_engine::builtins::promise::PromiseState;
use boa_engine::error::EngineError;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult, JsValue};
use event_loop::{Host, Overflow, Source};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::Duration;

/// Ticks that an uncaught error leaves waiting go on after Node's next callback. Some of those are
/// its own, and their number varies, so beyond this many errors we cannot tell the order.
const MAX_THROWING_TICKS: u32 = 4;

/// A task that is this much later comes after all the ticks, on any run.
const UNCERTAIN_TIME: Duration = Duration::from_millis(5);

#[derive(Default)]
pub(super) struct Errors {
    /// Rejected promises with no handler, and whether each has been reported.
    unhandled: RefCell<HashMap<JsObject, bool>>,
    /// Those that were rejected since the last checkpoint, in order.
    fresh: RefCell<Vec<JsObject>>,
    /// Under Node, those that got a handler after they were reported.
    handled_late: RefCell<Vec<JsObject>>,
    /// An error in an error listener is not shown to the listeners again.
    reporting: Cell<bool>,
    /// A browser prints an error listener's own errors after the one that it was told of.
    thrown_by_listeners: RefCell<Vec<JsValue>>,
    /// Under a stage, the first error that nothing has caught.
    thrown: RefCell<Option<JsValue>>,
    /// Under Node, how many ticks have thrown since their queue was last empty.
    throwing_ticks: Cell<u32>,
    /// Until when those make the order of tasks uncertain.
    uncertain_until: Cell<Option<Duration>>,
}

impl Runtime {
    /// Deals with an error that has reached the bottom of a call from the host.
    pub fn report_error(&self, error: JsError, context: &mut Context) {
        match error.as_engine() {
            Some(EngineError::NoInstructionsRemain) => drop(self.out_of_instructions()),
            Some(EngineError::RuntimeLimit(_)) => {
                drop(self.refuse("recursion this deep outside its own functions"))
            }
            Some(failure) => drop(self.stop(Stop::EngineFailed(failure.to_string()))),
            None => {
                let reported = error
                    .into_opaque(context)
                    .and_then(|value| self.uncaught(&value, false, context));
                reported.unwrap_or_else(|error| self.report_error(error, context));
            }
        }
    }

    /// Tells the program's listeners of an uncaught `value` and, unless one of them deals
    /// with it, prints it. A browser then carries on, and Node exits.
    pub fn uncaught(
        &self,
        value: &JsValue,
        in_promise: bool,
        context: &mut Context,
    ) -> JsResult<()> {
        wording::notice(value, context);
        if self.is_staged {
            self.errors.thrown.borrow_mut().get_or_insert(value.clone());
            return Ok(());
        }
        if self.errors.reporting.replace(true) {
            if self.host() == Host::Node {
                return self.print_uncaught(value, in_promise, context);
            }
            self.errors
                .thrown_by_listeners
                .borrow_mut()
                .push(value.clone());
            return Ok(());
        }
        let dealt_with = api::notify("error", &[value.clone(), in_promise.into()], context);
        self.errors.reporting.set(false);
        match dealt_with {
            Ok(true) => {}
            Ok(false) => self.print_uncaught(value, in_promise, context)?,
            Err(error) => self.print_uncaught(&error.into_opaque(context)?, false, context)?,
        }
        let later = self.errors.thrown_by_listeners.take();
        later
            .iter()
            .try_for_each(|value| self.print_uncaught(value, false, context))
    }

    /// Notes how a tick or a microtask has ended.
    pub(super) fn small_job_ended(&self, threw: bool) {
        let count = &self.errors.throwing_ticks;
        count.update(|count| count + u32::from(threw && self.host() == Host::Node));
        if count.get() > MAX_THROWING_TICKS {
            self.errors
                .uncertain_until
                .set(Some(self.event_loop.now() + UNCERTAIN_TIME));
        }
        if count.get() > 0 && !self.event_loop.has_small_jobs() {
            count.set(0);
        }
    }

    /// Call it when a task has printed something.
    pub(super) fn refuse_if_order_is_uncertain(&self) {
        if Some(self.event_loop.now()) < self.errors.uncertain_until.get() {
            self.refuse(
                "more than four `nextTick` callbacks that throw in a row, beside other tasks",
            );
        }
    }

    pub(super) fn take_thrown(&self) -> Option<JsValue> {
        self.errors.thrown.take()
    }

    /// What the promises that have no handler were rejected with, in no useful order.
    pub(super) fn take_unhandled(&self) -> Vec<JsValue> {
        self.errors.unhandled.take().keys().map(reason).collect()
    }

    /// The error for a call that does not fit on the stack.
    pub(super) fn overflow(&self, overflow: Overflow) -> JsError {
        self.run.borrow_mut().overflowed_stack = true;
        JsNativeError::range()
            .with_message(overflow.to_string())
            .into()
    }

    pub(super) fn track_rejection(&self, promise: JsObject, context: &Context) {
        if self.is_main_module(&promise) {
            return self.report_failed_module(promise, context);
        }
        self.errors
            .unhandled
            .borrow_mut()
            .insert(promise.clone(), false);
        self.errors.fresh.borrow_mut().push(promise);
    }

    pub fn track_handler(&self, promise: &JsObject, context: &Context) {
        if self.errors.unhandled.borrow_mut().remove(promise) != Some(true) {
            return;
        }
        let promise = promise.clone();
        if self.host() == Host::Node {
            self.errors.handled_late.borrow_mut().push(promise);
        } else if api::is_listening("rejectionHandled", context) {
            let notify = Job::Frameless(Box::new(move |context| {
                notify_of("rejectionHandled", &promise, context).map(drop)
            }));
            self.queue_task(
                Source::Page,
                Duration::ZERO,
                notify,
                "rejectionhandled event",
                context,
            );
        }
    }

    /// Reports unhandled rejections after a checkpoint. Node does so at once; a browser queues a task.
    ///
    /// <https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises>
    pub(super) fn report_rejections(&self, context: &mut Context) -> bool {
        let (mut fresh, late) = (self.errors.fresh.take(), self.errors.handled_late.take());
        fresh.retain(|promise| self.errors.unhandled.borrow().contains_key(promise));
        if (fresh.is_empty() && late.is_empty()) || self.halted.get() || self.is_staged {
            return false;
        }
        if self.host() == Host::Node {
            self.in_frame(context, |context| {
                for promise in &late {
                    notify_of("rejectionHandled", promise, context)?;
                }
                self.report_unhandled(&fresh, context)
            });
        } else {
            let report = Job::Frameless(Box::new(move |context| {
                Self::of(context).report_unhandled(&fresh, context)
            }));
            self.queue_task(
                Source::Page,
                Duration::ZERO,
                report,
                "report of an unhandled rejection",
                context,
            );
        }
        true
    }

    fn report_unhandled(&self, promises: &[JsObject], context: &mut Context) -> JsResult<()> {
        for promise in promises {
            // A listener for an earlier one may have handled it.
            let mark = |reported| {
                let mut unhandled = self.errors.unhandled.borrow_mut();
                unhandled.get_mut(promise).map(|mark| *mark = reported)
            };
            // To a browser, a handler that is added during the event is not a late one.
            if mark(self.host() == Host::Node).is_none() {
                continue;
            }
            let dealt_with = notify_of("unhandledRejection", promise, context)?;
            mark(true);
            if dealt_with {
                continue;
            }
            match self.host() {
                Host::Node => self.uncaught(&reason(promise), true, context)?,
                _ => self.print_uncaught(&reason(promise), true, context)?,
            }
        }
        Ok(())
    }

    fn print_uncaught(
        &self,
        value: &JsValue,
        in_promise: bool,
        context: &mut Context,
    ) -> JsResult<()> {
        let place = if in_promise { " (in promise)" } else { "" };
        let text = api::describe_thrown(value, context)?;
        let index = self.run.borrow().lines.len();
        let printed = self.print(&format!("Uncaught{place} {text}"), context);
        if self.run.borrow().lines.len() > index {
            self.run.borrow_mut().uncaught.push(index);
        }
        printed?;
        if self.host() == Host::Node {
            return Err(self.exit_with_error(context));
        }
        Ok(())
    }
}

/// What a rejected promise was rejected with.
pub(super) fn reason(promise: &JsObject) -> JsValue {
    match JsPromise::from_object(promise.clone()).map(|promise| promise.state()) {
        Ok(PromiseState::Rejected(reason)) => reason,
        _ => JsValue::undefined(),
    }
}

fn notify_of(event: &str, promise: &JsObject, context: &mut Context) -> JsResult<bool> {
    wording::notice(&reason(promise), context);
    api::notify(event, &[reason(promise), promise.clone().into()], context)
}
