//! Boa bound to the event loop. A [`Runtime`] is the state of one pass over a program, and each
//! file here looks after one part of it. No host API sees it: they use [`Env`], which
//! `services.rs` implements.

mod budget;
mod endless;
mod errors;
mod false_rules;
pub(crate) mod heap;
mod hooks;
mod jobs;
mod modules;
mod output;
mod panics;
mod passes;
mod polling;
mod probes;
mod realm;
mod services;
mod snapshot;
pub(crate) mod stage;
mod time;
mod tracing;

pub use panics::is_catching_panics;
pub(crate) use passes::{retrace, run};
pub use realm::prepare_first_run;
pub use time::{MAX_SKEWED, MAX_STALL, SLOW_MACHINE};

use crate::containment::Pulse;
use crate::env::{Job, States};
use crate::trace::Trace;
use crate::wording::Wording;
use crate::{Detail, Options, Playback, Program, Run, Stop, api};
use boa_engine::error::EngineError;
use boa_engine::{Context, JsError, JsResult, JsValue};
use event_loop::Host;
use panics::catch_boa_panic;
use realm::{Hooks, Realm};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use tracing::{TraceBuilder, watcher};

/// Node's exit code when a top-level `await` never settles.
const UNSETTLED_AWAIT: i32 = 13;

struct Runtime {
    program: Program,
    options: Options,
    event_loop: false_rules::Loop,
    /// The result so far.
    run: RefCell<Run>,
    /// What each host API remembers.
    states: States,
    wording: Rc<Wording>,
    budget: budget::Budget,
    clock: time::Clock,
    errors: errors::Errors,
    hooks: hooks::State,
    modules: modules::Modules,
    output: output::Output,
    trace: Option<RefCell<TraceBuilder>>,
    watcher: Option<RefCell<watcher::Watcher>>,
    /// How many requests have been made whose delay is a range.
    ranged_requests: Cell<usize>,
    halted: Cell<bool>,
    /// Under a `stage`, only waiting takes time, and errors are kept for it instead of printed.
    is_staged: bool,
    pulse: Arc<Pulse>,
}

impl Runtime {
    /// The runtime that `context` belongs to.
    pub fn of(context: &Context) -> Rc<Self> {
        Hooks::of(context).runtime()
    }

    pub fn host(&self) -> Host {
        self.event_loop.host()
    }

    /// Ends the run for the given reason. Return the error, to unwind the script.
    pub fn stop(&self, stop: Stop) -> JsError {
        if !self.halted.get() {
            self.run.borrow_mut().stop = Some(stop);
        }
        self.halt()
    }

    /// Refuses something by name, so that its absence cannot end up in an answer key.
    pub fn refuse(&self, what: impl Into<String>) -> JsError {
        self.stop(Stop::Unmodelled(what.into()))
    }

    /// Ends the run normally, as `process.exit` does. No `catch` or `finally` runs.
    pub fn halt(&self) -> JsError {
        self.halted.set(true);
        self.event_loop.stop();
        EngineError::NoInstructionsRemain.into()
    }

    /// Boa drops a halting error in some places, so every call into the host asks again.
    pub fn check_running(&self) -> JsResult<()> {
        if self.halted.get() {
            Err(self.halt())
        } else {
            Ok(())
        }
    }

    fn new(program: &Program, options: Options, earlier: Option<&Playback>) -> Self {
        let event_loop = false_rules::Loop::new(program.host, &options);
        let traced = options.detail != Detail::Plain;
        if traced {
            event_loop.keep_events();
        }
        Self {
            program: false_rules::rewritten(program, &options.rules),
            event_loop,
            run: RefCell::default(),
            states: States::default(),
            wording: Rc::new(Wording::new(earlier.is_some_and(|it| it.rewords))),
            budget: budget::Budget::default(),
            clock: time::Clock::new(earlier),
            errors: errors::Errors::default(),
            hooks: hooks::State::default(),
            modules: modules::Modules::default(),
            output: output::Output::default(),
            trace: traced.then(RefCell::default),
            watcher: (options.detail == Detail::Full).then(RefCell::default),
            ranged_requests: Cell::new(0),
            halted: Cell::new(false),
            is_staged: false,
            pulse: Pulse::start(program, &options),
            options,
        }
    }

    fn run_to_end(&self, context: &mut Context) {
        self.event_loop.run(Job::Script, context);
        self.check_nothing_is_held();
        if self.host() == Host::Node {
            self.exit(context);
        }
    }

    /// Ends Node's process after the loop's last turn. A `beforeExit` listener can restart the loop.
    pub(super) fn exit(&self, context: &mut Context) {
        let event_loop = &self.event_loop;
        while self.check_running().is_ok() {
            self.in_frame(context, |context| api::notify("beforeExit", &[], context));
            event_loop.clean_up(context);
            if !event_loop.is_alive() {
                let code = if self.main_module_is_pending() {
                    UNSETTLED_AWAIT.into()
                } else {
                    JsValue::undefined()
                };
                self.in_frame(context, |context| api::notify("exit", &[code], context));
                return event_loop.run_microtasks(context);
            }
            event_loop.run_until_idle(context);
        }
    }

    /// Ends Node's process after an uncaught error.
    pub(super) fn exit_with_error(&self, context: &mut Context) -> JsError {
        // An error in an `exit` listener changes nothing now.
        let _ = api::notify("exit", &[1.into()], context);
        self.halt()
    }

    fn finish(&self) -> Run {
        self.flush_output();
        self.catch_up(None);
        let mut run = self.run.take();
        run.choices = self.event_loop.races.choices();
        run.own_words = self.wording.own_words(&run.lines);
        run.steps = self.steps();
        let promises = self.watch(watcher::Watcher::finish).unwrap_or_default();
        run.trace = self.trace.as_ref().map(|trace| Trace {
            follows_code: self.watcher.is_some(),
            promises,
            ..trace.take().finish()
        });
        run.playback = Playback {
            work: self.clock.take_log(),
            rewords: self.wording.wants_replay(),
        };
        run
    }
}
