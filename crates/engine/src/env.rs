//! The interface through which a host API reaches the run that it is part of.
//!
//! A native function starts with `Env::of(context)`. It then has the methods of [`Env`] and of
//! the three traits here, and nothing else of `runtime`, which implements them.

use crate::trace::JobKind;
use crate::{Program, Run, Stop};
use boa_engine::job::PromiseJob;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use event_loop::{Host, JobId, NextRound, Priority, Source};
use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::ops::Deref;
use std::rc::Rc;
use std::time::Duration;

/// A handle to the run in progress.
#[derive(Clone)]
pub(crate) struct Env(Rc<dyn Services>);

impl Env {
    pub fn attach(services: Rc<dyn Services>, context: &mut Context) {
        context.insert_data(Self(services));
    }

    /// Lets go of a run that has ended, so that the context can outlast it.
    pub fn detach(context: &mut Context) {
        context.remove_data::<Self>();
    }

    pub fn of(context: &Context) -> Self {
        let env = context.get_data::<Self>();
        env.expect("every context is built by a runtime").clone()
    }

    pub fn host(&self) -> Host {
        self.program().host
    }

    /// Ends the run by naming what we do not model, so that it cannot spoil an answer key.
    pub fn refuse(&self, what: impl Into<String>) -> JsError {
        self.stop(Stop::Unmodelled(what.into()))
    }

    /// This run's one value of the type `T`, which is made on first use.
    pub fn state<T: Any + Default>(&self) -> Rc<T> {
        let mut states = self.states().0.borrow_mut();
        let known = states.iter().find(|state| state.is::<T>()).cloned();
        let state = known.unwrap_or_else(|| {
            let new: Rc<dyn Any> = Rc::new(T::default());
            states.push(Rc::clone(&new));
            new
        });
        state.downcast().expect("it was found by its type")
    }

    /// Runs code that the program has built, in which a syntax error is the program's own.
    pub fn evaluate_string(&self, code: &str, context: &mut Context) -> JsResult<JsValue> {
        context.eval(boa_engine::Source::from_bytes(
            &self.instrument_built(code)?,
        ))
    }
}

impl Deref for Env {
    type Target = dyn Services;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// The values behind [`Env::state`].
#[derive(Default)]
pub(crate) struct States(RefCell<Vec<Rc<dyn Any>>>);

/// The program, its output and its end. A method that ends the run gives an error that no
/// `catch` can stop: return it, to unwind the script.
pub(crate) trait Services: Clock + Scheduler {
    fn program(&self) -> &Program;
    /// The result so far.
    fn run(&self) -> RefMut<'_, Run>;
    fn states(&self) -> &States;
    /// See [`crate::Options::variation`].
    fn variation(&self) -> u32;
    /// See [`crate::Options::draws`].
    fn draws(&self) -> Option<&[f64]>;
    /// The body of every response, when the program has no `network`.
    fn assumed_body(&self) -> &str;

    /// How long a request takes in this run. Its response has to be the next task asked for.
    fn pick_delay(&self, url: &str, range: std::ops::RangeInclusive<u32>) -> u32;

    /// Prints `text` and a line end.
    fn print(&self, text: &str, context: &Context) -> JsResult<()>;
    /// Prints `text`, leaving its last line open.
    fn write(&self, text: &str, context: &Context) -> JsResult<()>;

    /// Ends the run for the given reason.
    fn stop(&self, stop: Stop) -> JsError;
    /// Ends the run normally, as `process.exit` does.
    fn halt(&self) -> JsError;
    /// Fails if the run has ended.
    fn check_running(&self) -> JsResult<()>;

    /// Code that the program has built, with our probes and corrections.
    fn instrument_built(&self, code: &str) -> JsResult<String>;
    /// Node's `require`, as the file at `path` has it.
    fn require_in(&self, path: &str, context: &Context) -> JsObject;
}

/// Virtual time, and the budget of steps.
pub(crate) trait Clock {
    /// Brings the clock up to date. Call it before printing or asking for a task.
    fn enter_host(&self, context: &mut Context) -> JsResult<()>;
    /// Takes steps from the budget, for work that is done outside the interpreter.
    fn charge(&self, steps: u64);
    /// Keeps the thread busy for `time`, while timers and responses fall due.
    fn block(&self, time: Duration, context: &mut Context);
    /// Like [`Self::block`], for computing that a slow machine takes longer over.
    fn work(&self, time: Duration, context: &mut Context);
    /// Ends a call of `setTimeout`, `fetch` or `console.log`, which takes 1 ms on the whiteboard.
    fn whiteboard_beat(&self, context: &mut Context);
    /// The loop's time, for an API's own use.
    fn now(&self) -> Duration;
    /// The time to show to the program. Reading it takes time, so that a polling loop ends.
    fn read_clock(&self, context: &mut Context) -> JsResult<Duration>;
    /// Milliseconds since 1970 at the start of the program.
    fn epoch(&self) -> u64;
}

/// The event loop.
pub(crate) trait Scheduler {
    /// Asks for a task of the host's own. `label` names it in a trace.
    fn queue_task(
        &self,
        source: Source,
        delay: Duration,
        job: Job,
        label: &str,
        context: &Context,
    ) -> JobId;
    /// Asks for a microtask of the host's own.
    fn queue_microtask(&self, steps: Steps, label: &str, context: &Context);
    /// Asks for a job that has no name yet. Follow it with `describe` or `label_job`.
    fn queue(&self, request: Request, job: Job) -> JobId;
    /// Tells the trace that a job will call the program's `callback`, and which line asked.
    fn describe(
        &self,
        id: JobId,
        kind: JobKind,
        callback: &JsObject,
        line: Option<u32>,
        context: &Context,
    );
    fn label_job(&self, id: JobId, label: &str, context: &Context);
    /// The line that is running, if this run is traced.
    fn traced_line(&self, context: &Context) -> Option<u32>;
    fn cancel(&self, task: JobId, context: &Context);
    /// Moves a task from `scheduler` to another priority.
    fn set_priority(&self, task: JobId, priority: Priority, context: &Context);
    /// Node's `ref` and `unref`.
    fn set_keeps_alive(&self, task: JobId, keeps_alive: bool);

    /// Calls a callback as a host does: an error is reported and gives `None`, and microtasks
    /// run afterwards if the stack is empty.
    fn call_back(
        &self,
        callback: &JsObject,
        this: &JsValue,
        arguments: &[JsValue],
        context: &mut Context,
    ) -> Option<JsValue>;
    /// Whether any microtask or tick is waiting.
    fn has_small_jobs(&self) -> bool;

    /// When this host sets an interval's next round.
    fn next_round(&self) -> NextRound;
    /// Notes that an interval is running, in case it has to be blamed for an endless run.
    fn count_interval_round(&self);
    /// How many steps of a file operation Node's thread pool has taken.
    fn steps_taken(&self, file: JobId) -> u64;
    /// Whether the thread pool has done a file operation's current step.
    fn step_has_happened(&self, file: JobId) -> bool;
}

/// What [`Scheduler::queue`] can ask for.
pub(crate) enum Request {
    Microtask,
    Tick,
    Immediate,
    Timer(Duration),
    /// A later round of the interval that is running.
    NextRound(Duration),
}

/// What a job does when its turn comes.
pub(crate) type Steps = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

/// What waits in one of the loop's queues.
pub(crate) enum Job {
    /// The program's top level.
    Script,
    Promise(PromiseJob),
    /// Any other microtask, or a `nextTick` callback.
    Small(Steps),
    /// A task that has a frame on the call stack from start to end.
    Task(Steps),
    /// A task that is the browser's own code. The stack is empty between the callbacks
    /// that it makes, so microtasks run between them.
    Frameless(Steps),
}

impl Job {
    /// The steps of calling one function.
    pub fn call(function: JsObject, this: JsValue, arguments: Vec<JsValue>) -> Steps {
        Box::new(move |context| function.call(&this, &arguments, context).map(drop))
    }
}
