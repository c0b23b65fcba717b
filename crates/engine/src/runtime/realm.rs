//! Boa's context, with the built-ins and globals of one run or of a [`Series`] of runs.

use super::snapshot::Snapshot;
use super::tracing::{watch_promise_methods, watcher};
use super::{Runtime, heap, probes};
use crate::env::Env;
use crate::rules::Series;
use crate::{Program, api, wording};
use boa_engine::{Context, JsResult};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};

/// Boa's limit on instructions cannot be set anew, so a context for a series gets this many
/// more. A bare endless loop is then stopped a few milliseconds later than it would be.
const SPARE_INSTRUCTIONS: usize = 500_000;

/// Boa keeps its hooks for as long as the context lasts. They reach the run through this.
pub(super) struct Hooks(RefCell<Weak<Runtime>>);

impl Hooks {
    pub fn runtime(&self) -> Rc<Runtime> {
        (self.0.borrow().upgrade()).expect("only a run makes Boa do anything")
    }

    pub fn of(context: &Context) -> Rc<Self> {
        (context.downcast_job_executor()).expect("every context is built by a runtime")
    }
}

/// A context, and what it takes to use it again.
pub(super) struct Realm {
    pub context: Context,
    reuse: Option<(Series, Snapshot)>,
}

thread_local! {
    /// When a thread ends, Boa frees its whole heap, perhaps before this could be dropped.
    static IDLE: RefCell<ManuallyDrop<Option<Realm>>> = RefCell::default();
    static PREPARED: RefCell<ManuallyDrop<Option<Context>>> = RefCell::default();
}

/// Makes the built-ins for this thread's next run, before it is known what that will be.
pub fn prepare_first_run() {
    let context = bare_context(crate::DEFAULT_MAX_STEPS as usize);
    PREPARED.with_borrow_mut(|prepared| **prepared = context.ok());
}

impl Realm {
    /// One that is ready for `runtime`'s program to start.
    pub fn for_run(runtime: &Rc<Runtime>) -> JsResult<Self> {
        let mut owned = match idle_context(runtime) {
            Some(mut context) => {
                attach(runtime, &mut context);
                context
            }
            None => new_context(runtime)?,
        };
        let context = &mut owned;
        let reuse = runtime.options.series.and_then(|series| {
            let snapshot = Snapshot::take(|word| runtime.may_use(word), context)?;
            Some((series, snapshot))
        });
        if runtime.trace.is_some() {
            watch_promise_methods(context)?;
        }
        wording::begin_run(&runtime.wording, context);
        if runtime.watcher.is_some() {
            watcher::install(context)?;
        }
        api::install_stateful(context)?;
        runtime.run_prelude(context)?;
        Ok(Self {
            context: owned,
            reuse,
        })
    }

    /// Keeps it for this thread's next run in the same series.
    pub fn put_aside(mut self, runtime: &Runtime) {
        // After a halt, Boa may be in the middle of anything. It can also hold on to a module.
        if self.reuse.is_some() && !runtime.halted.get() && runtime.modules.is_empty() {
            Env::detach(&mut self.context);
            IDLE.with_borrow_mut(|idle| idle.replace(self));
        }
    }
}

impl Runtime {
    /// Whether `word` is anywhere in the program, or in the preludes of its rules.
    fn may_use(&self, word: &str) -> bool {
        let preludes = self.options.rules.iter().filter_map(|rules| rules.prelude);
        let Program { code, front, .. } = &self.program;
        let own = [code]
            .into_iter()
            .chain(&front.page)
            .chain(front.files.values());
        (own.map(String::as_str).chain(preludes.map(|it| it as &str)))
            .any(|code| code.contains(word))
    }
}

fn idle_context(runtime: &Runtime) -> Option<Context> {
    let wanted = runtime.options.series?;
    let mut realm = IDLE.with_borrow_mut(|idle| idle.take())?;
    let (series, snapshot) = realm.reuse.as_ref()?;
    let is_fit = *series == wanted
        && realm.context.instructions_remaining() >= runtime.instruction_limit()
        && snapshot.restore(&mut realm.context);
    is_fit.then_some(realm.context)
}

/// One with the language's built-ins, and as yet no run.
fn bare_context(instructions: usize) -> JsResult<Context> {
    let is_fit = |context: &mut Context| context.instructions_remaining() == instructions;
    if let Some(context) = PREPARED.with_borrow_mut(|prepared| prepared.take_if(is_fit)) {
        return Ok(context);
    }
    heap::prepare();
    let hooks = Rc::new(Hooks(RefCell::default()));
    Context::builder()
        .job_executor(Rc::clone(&hooks))
        .host_hooks(Rc::clone(&hooks))
        .module_loader(Rc::clone(&hooks))
        .clock(hooks)
        .instructions_remaining(instructions)
        .build()
}

fn new_context(runtime: &Rc<Runtime>) -> JsResult<Context> {
    let spare = runtime.options.series.map_or(0, |_| SPARE_INSTRUCTIONS);
    let mut context = bare_context(runtime.instruction_limit().saturating_add(spare))?;
    attach(runtime, &mut context);
    // The `$$depth` probe throws a catchable error long before these are reached.
    let limits = context.runtime_limits_mut();
    limits.set_recursion_limit(4 * event_loop::STACK_LIMIT);
    limits.set_stack_size_limit(16 << 20);
    limits.set_backtrace_limit(0);
    probes::install(&mut context)?;
    wording::install(&mut context)?;
    api::install(&mut context)?;
    Ok(context)
}

fn attach(runtime: &Rc<Runtime>, context: &mut Context) {
    Hooks::of(context).0.replace(Rc::downgrade(runtime));
    Env::attach(Rc::clone(runtime) as _, context);
    runtime.start_counting(context);
}
