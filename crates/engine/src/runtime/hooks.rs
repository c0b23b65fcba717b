//! The hooks through which Boa hands us its promise jobs.

use super::tracing::{current_function, current_line, function_name};
use super::watcher::{Resumption, Watcher};
use super::{Hooks, Job, Runtime};
use crate::api::inheritance;
use crate::trace::JobKind;
use boa_engine::builtins::promise::{OperationType, Promise};
use boa_engine::context::HostHooks;
use boa_engine::job::{Job as BoaJob, JobCallback, JobExecutor, PromiseJob};
use boa_engine::object::builtins::JsFunction;
use boa_engine::realm::Realm;
use boa_engine::{
    Context, Finalize, JsData, JsObject, JsResult, JsString, JsValue, Trace, js_string,
};
use event_loop::JobId;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// An endless chain of returned promises keeps every one of them in memory. At this cost it runs
/// out of steps first.
const STEPS_PER_THENABLE: u64 = 1_200;

#[derive(Default)]
pub(super) struct State {
    pub running: Cell<JobId>,
    pub delegate: Cell<Delegate>,
    /// The needless tick that [`Delegate`] has spotted.
    spare_tick: RefCell<Option<PromiseJob>>,
    /// What the running promise callback was given, and how many frames lay below it.
    reaction: RefCell<Option<(JsValue, usize)>>,
}

/// When `return()` ends an async `yield*`, Boa awaits the result once more than the
/// language says. These are the stages of spotting that tick and running it at once.
#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum Delegate {
    #[default]
    Idle,
    /// The running job has called the inner iterator's `return`, and will await it.
    Closing,
    /// The running job has learnt that the inner iterator is done.
    Closed,
}

/// What we knew about a promise callback when it was attached.
#[derive(Trace, Finalize, JsData)]
struct Tag {
    attached: Option<usize>,
    closes_delegate: bool,
    inherited: u32,
    #[unsafe_ignore_trace]
    resumes: Option<Resumption>,
}

impl Runtime {
    pub(super) fn run_promise_job(&self, job: PromiseJob, context: &mut Context) -> JsResult<()> {
        let result = job.call(context);
        self.hooks.delegate.take();
        self.hooks.reaction.take();
        result?;
        match self.hooks.spare_tick.take() {
            Some(spare) => self.run_promise_job(spare, context),
            None => Ok(()),
        }
    }
}

/// Whether a `yield*` wants `throw` because the promise given to `return()` was rejected.
/// A real `throw()` has its caller on the stack, or is dequeued as a result comes in.
pub(super) fn return_was_rejected(
    _: &JsValue,
    _: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    /// The generator, and the getter in `delegate.js`.
    const OWN_FRAMES: usize = 2;
    let reaction = Runtime::of(context).hooks.reaction.borrow().clone();
    let Some((value, depth)) = reaction else {
        return Ok(false.into());
    };
    let is_result = value.as_object().is_some_and(|object| {
        let has = |key: JsString| object.borrow().properties().get(&key.into()).is_some();
        has(js_string!("done")) || has(js_string!("value"))
    });
    Ok((!is_result && context.stack_trace().size_hint().0 == depth + OWN_FRAMES).into())
}

impl JobExecutor for Hooks {
    fn enqueue_job(self: Rc<Self>, job: BoaJob, context: &mut Context) {
        let runtime = self.runtime();
        match job {
            BoaJob::PromiseJob(job) if runtime.hooks.delegate.get() == Delegate::Closed => {
                runtime.hooks.delegate.take();
                runtime.hooks.spare_tick.replace(Some(job));
            }
            BoaJob::PromiseJob(job) if runtime.is_adopting() => runtime.adopt(job, context),
            BoaJob::PromiseJob(job) => {
                let id = runtime.event_loop.queue_microtask(Job::Promise(job));
                // A job with a callback says what it is when it runs.
                runtime.describe(id, || JobKind::PassOn, None, context);
            }
            BoaJob::AsyncJob(job) => runtime.queue_import(job, context),
            // The language does not require finalisers to run.
            BoaJob::FinalizationRegistryCleanupJob(_) => {}
            _ => drop(runtime.refuse("`Atomics.waitAsync`")),
        }
    }

    /// Boa never gets to run the queue: the event loop does.
    fn run_jobs(self: Rc<Self>, _: &mut Context) -> JsResult<()> {
        Ok(())
    }
}

impl HostHooks for Hooks {
    fn ensure_can_compile_strings(
        &self,
        _: Realm,
        _: &[JsString],
        _: &JsString,
        _: bool,
        context: &mut Context,
    ) -> JsResult<()> {
        crate::compiled::enter_destination(context);
        Ok(())
    }

    fn make_job_callback(&self, callback: JsFunction, context: &mut Context) -> JobCallback {
        let runtime = self.runtime();
        let callback = runtime.replace_adoption(callback, context);
        let attached = runtime.with_trace(|trace| {
            trace.attach(
                function_name(&callback),
                current_function(context),
                current_line(context),
            )
        });
        let closes_delegate = runtime.hooks.delegate.get() == Delegate::Closing;
        let inherited = inheritance::current(context);
        if attached.is_none() && !closes_delegate && inherited == 0 {
            return JobCallback::new(callback, ());
        }
        // Awaiting a thenable first makes a callback of its `then`, which has a name.
        let resumes = match function_name(&callback) {
            None => runtime.watch(Watcher::resumption).flatten(),
            Some(_) => None,
        };
        JobCallback::new(
            callback,
            Tag {
                attached: attached.flatten(),
                closes_delegate,
                inherited,
                resumes,
            },
        )
    }

    fn call_job_callback(
        &self,
        job: &JobCallback,
        this: &JsValue,
        arguments: &[JsValue],
        context: &mut Context,
    ) -> JsResult<JsValue> {
        let runtime = self.runtime();
        // A reaction gets one argument; a thenable's `then` gets two.
        let follows_thenable = arguments.len() == 2;
        if follows_thenable {
            runtime.charge(STEPS_PER_THENABLE);
        }
        let mut inherited = 0;
        if let Some(tag) = job.host_defined().downcast_ref::<Tag>() {
            inherited = tag.inherited;
            if let Some(attached) = tag.attached {
                runtime.with_trace(|trace| trace.identify(attached, follows_thenable));
            }
            if let (Some(resumes), [value]) = (tag.resumes, arguments) {
                runtime.watch(|watcher| watcher.resume(resumes, value, context));
            }
            if tag.closes_delegate && arguments.first().is_some_and(is_finished_result) {
                runtime.hooks.delegate.set(Delegate::Closed);
            }
        }
        if let Some(outcome) = arguments.first() {
            crate::wording::notice(outcome, context);
        }
        let depth = context.stack_trace().size_hint().0;
        runtime
            .hooks
            .reaction
            .replace(arguments.first().map(|value| (value.clone(), depth)));
        inheritance::under(inherited, context, |context| {
            job.callback().call(this, arguments, context)
        })
    }

    fn promise_rejection_tracker(
        &self,
        promise: &JsObject<Promise>,
        operation: OperationType,
        context: &mut Context,
    ) {
        let runtime = self.runtime();
        let promise = promise.clone().upcast();
        match operation {
            OperationType::Reject => runtime.track_rejection(promise, context),
            OperationType::Handle => runtime.track_handler(&promise, context),
        }
    }

    fn local_timezone_offset_seconds(&self, _: i64) -> i32 {
        0
    }

    fn max_buffer_size(&self, _: &mut Context) -> u64 {
        256 << 20
    }
}

fn is_finished_result(value: &JsValue) -> bool {
    let done = value
        .as_object()
        .and_then(|result| result.borrow().properties().get(&js_string!("done").into()));
    done.is_some_and(|done| done.value().is_some_and(JsValue::to_boolean))
}
