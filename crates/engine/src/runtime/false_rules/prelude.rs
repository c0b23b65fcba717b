//! Runs a rule's prelude, and gives it `$$rule`. `js/rule.d.ts` describes each member.

use super::{JobTable, RuleState};
use crate::natives::{define, function, own_property};
use crate::rules::{Kind, Sign};
use crate::runtime::modules::MAIN_PATH;
use crate::runtime::{Job, Runtime};
use crate::{api, compiled};
use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::PromiseJob;
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue, js_string};
use event_loop::JobId;
use std::cell::{Cell, OnceCell, RefCell};
use std::time::Duration;

#[derive(Default)]
pub(super) struct State {
    /// The promises that `runUntil` is waiting for, innermost last.
    awaited: RefCell<Vec<JsPromise>>,
    /// What was given to `whenSettled` and `whenDone`.
    callbacks: RefCell<Vec<(Condition, JsObject)>>,
    /// What was given to `adoptWith`.
    adopt: OnceCell<JsFunction>,
    /// Whether the next promise job is an adoption.
    adopting: Cell<bool>,
}

enum Condition {
    Settled(JsPromise),
    /// No job is left that stems from those between these two marks.
    Done((JobId, JobId)),
}

impl State {
    /// One turn of Node's loop runs many tasks. Under `runUntil`, neither the code that
    /// waits nor a microtask must be overtaken by them.
    pub fn postpones_tasks(&self, table: &JobTable) -> bool {
        let awaited = self.awaited.borrow();
        let first_in_line = |promise| is_settled(promise) || table.first_small_job().is_some();
        awaited.last().is_some_and(first_in_line)
    }
}

const PRIMITIVES: &[(&str, NativeFunctionPointer)] = &[
    ("host", |_, _, context| api::load_script("host.js", context)),
    ("require", |_, arguments, context| {
        api::load_script(&text(arguments, context)?, context)
    }),
    ("same", |_, arguments, _| {
        Ok(arguments.get_or_undefined(0).clone())
    }),
    ("isSettled", |_, arguments, _| {
        Ok(is_settled(&promise(arguments)?).into())
    }),
    ("isRejected", |_, arguments, _| {
        let is_rejected = |it: JsPromise| matches!(it.state(), PromiseState::Rejected(_));
        Ok(promise(arguments).is_ok_and(is_rejected).into())
    }),
    ("isReady", is_ready),
    ("outcome", outcome),
    ("job", |_, _, context| {
        Ok(read_table(context, |table| {
            table.running.last().map_or(0, |turn| turn.id.0)
        })
        .into())
    }),
    ("mark", |_, _, context| {
        Ok(read_table(context, |table| table.pending.newest().0).into())
    }),
    ("microtask", microtask),
    ("task", task),
    ("checkpoint", checkpoint),
    ("atOnce", at_once),
    ("runUntil", run_until),
    ("whenSettled", when_settled),
    ("whenDone", when_done),
    ("cancel", cancel),
    ("adoptWith", adopt_with),
    ("importNow", import_now),
    ("note", |_, arguments, context| {
        let word = text(arguments, context)?;
        Runtime::of(context).in_survey(|survey| survey.note_word(word));
        Ok(JsValue::undefined())
    }),
];

impl Runtime {
    pub(in crate::runtime) fn run_prelude(&self, context: &mut Context) -> JsResult<()> {
        if self.options.rules.is_empty() {
            return Ok(());
        }
        let rule = JsObject::with_null_proto();
        for &(name, body) in PRIMITIVES {
            define(&rule, name, function(name, body, context));
        }
        define(&context.global_object(), "$$rule", rule);
        for prelude in self.options.rules.iter().filter_map(|rules| rules.prelude) {
            let global = context.global_object().into();
            compiled::Function::prelude(prelude)
                .instantiate(context)?
                .call(&global, &[], context)?;
        }
        Ok(())
    }

    /// Boa is about to queue a job that calls `callback`. If that is the `then` of promises,
    /// one promise is being resolved with another.
    pub(in crate::runtime) fn replace_adoption(
        &self,
        callback: JsFunction,
        context: &Context,
    ) -> JsFunction {
        let Some(RuleState { prelude, .. }) = self.rule_state() else {
            return callback;
        };
        let prototype = context.intrinsics().constructors().promise().prototype();
        let then = own_property(&prototype, js_string!("then"));
        if then.and_then(|then| then.value()?.as_object()).as_ref() != Some(&*callback) {
            return callback;
        }
        self.in_survey(|survey| survey.note_sign(Sign::Adoption));
        prelude.adopting.set(prelude.adopt.get().is_some());
        prelude.adopt.get().cloned().unwrap_or(callback)
    }

    pub(in crate::runtime) fn is_adopting(&self) -> bool {
        self.rule_state()
            .is_some_and(|state| state.prelude.adopting.take())
    }

    pub(in crate::runtime) fn adopt(&self, job: PromiseJob, context: &mut Context) {
        self.in_frame(context, |context| job.call(context));
    }

    /// Ends every job: calls the callbacks whose condition has come true.
    pub(super) fn call_back_prelude(&self, state: &RuleState, context: &mut Context) {
        let next = || {
            let (mut callbacks, table) =
                (state.prelude.callbacks.borrow_mut(), state.table.borrow());
            self.charge(callbacks.len() as u64);
            let settled = callbacks.iter().position(|(condition, _)| {
                matches!(condition, Condition::Settled(promise) if is_settled(promise))
            });
            // Inner work is asked about later, and what its callback queues is part of the outer.
            let done = || {
                callbacks.iter().rposition(|(condition, _)| {
                matches!(condition, Condition::Done(marks) if table.stemming_from(*marks).next().is_none())
            })
            };
            let index = settled.or_else(done)?;
            Some(callbacks.remove(index).1)
        };
        while let Some(callback) = next() {
            self.in_frame(context, |context| {
                callback.call(&JsValue::undefined(), &[], context)
            });
        }
    }
}

fn state(runtime: &Runtime) -> &RuleState {
    runtime
        .rule_state()
        .expect("only a run under false rules has `$$rule`")
}

fn read_table<T>(context: &Context, read: impl FnOnce(&JobTable) -> T) -> T {
    read(&state(&Runtime::of(context)).table.borrow())
}

fn text(arguments: &[JsValue], context: &mut Context) -> JsResult<String> {
    api::string_of(arguments.get_or_undefined(0), context)
}

fn marks(arguments: &[JsValue], context: &mut Context) -> JsResult<(JobId, JobId)> {
    let mut mark = |index| {
        arguments
            .get_or_undefined(index)
            .to_index(context)
            .map(JobId)
    };
    Ok((mark(0)?, mark(1)?))
}

fn promise(arguments: &[JsValue]) -> JsResult<JsPromise> {
    let object = arguments.get_or_undefined(0).as_object();
    JsPromise::from_object(object.unwrap_or_else(JsObject::with_null_proto))
}

fn is_settled(promise: &JsPromise) -> bool {
    !matches!(promise.state(), PromiseState::Pending)
}

fn is_ready(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let is_ready = match (
        promise(arguments),
        arguments.get_or_undefined(0).as_object(),
    ) {
        (Ok(promise), _) => is_settled(&promise),
        (_, Some(object)) => !object.has_property(js_string!("then"), context)?,
        (_, None) => true,
    };
    Ok(is_ready.into())
}

fn microtask(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let rank = arguments.get_or_undefined(0).to_index(context)?;
    let callback = arguments.get_or_undefined(1).to_object(context)?;
    let job = Job::Small(Job::call(callback, JsValue::undefined(), Vec::new()));
    (Runtime::of(context).event_loop).queue_ranked_microtask(rank, job);
    Ok(JsValue::undefined())
}

fn task(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let delay = Duration::from_millis(arguments.get_or_undefined(0).to_length(context)?);
    let callback = arguments.get_or_undefined(1).to_object(context)?;
    let job = Job::Task(Job::call(callback, JsValue::undefined(), Vec::new()));
    let event_loop = &Runtime::of(context).event_loop;
    Ok(event_loop
        .queue_task(event_loop::Source::Timer, delay, job)
        .0
        .into())
}

fn checkpoint(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    let next = |table: &JobTable| {
        let mut running = table.running.iter();
        let is_nested = running.any(|turn| matches!(turn.kind, Kind::Microtask | Kind::Tick));
        table.first_small_job().filter(|_| !is_nested)
    };
    while let Some(id) = read_table(context, next) {
        runtime.run_now(state(&runtime), id, context);
        runtime.check_running()?;
    }
    Ok(arguments.get_or_undefined(0).clone())
}

fn outcome(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let Ok(promise) = promise(arguments) else {
        return Ok(arguments.get_or_undefined(0).clone());
    };
    let runtime = Runtime::of(context);
    match promise.state() {
        PromiseState::Fulfilled(value) => Ok(value),
        PromiseState::Rejected(reason) => {
            runtime.track_handler(&promise.into(), context);
            Err(JsError::from_opaque(reason))
        }
        PromiseState::Pending => Err(runtime.refuse("a rule that waits for ever")),
    }
}

fn at_once(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    let state = state(&runtime);
    let newest = || state.table.borrow().pending.newest();
    let before = newest();
    let call = arguments.get_or_undefined(0).to_object(context)?;
    let result = call.call(&JsValue::undefined(), &[], context)?;
    let (after, follow_up) = (newest(), arguments.get_or_undefined(1).to_boolean());
    let next = || state.table.borrow().first_after(before);
    while let Some(id) = next().filter(|&id| follow_up || id <= after) {
        runtime.run_now(state, id, context);
        runtime.check_running()?;
    }
    Ok(result)
}

fn run_until(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (runtime, promise) = (Runtime::of(context), promise(arguments)?);
    let state = state(&runtime);
    state.prelude.awaited.borrow_mut().push(promise.clone());
    while !is_settled(&promise) && runtime.check_running().is_ok() {
        // The stack is not empty, so the loop performs no checkpoint by itself.
        let small_job = state.table.borrow().first_small_job();
        if let Some(id) = small_job {
            runtime.run_now(state, id, context);
            continue;
        }
        runtime.event_loop.offer_held_jobs(state);
        runtime.charge_recheck();
        if !runtime.event_loop.turn(context) {
            break;
        }
    }
    state.prelude.awaited.borrow_mut().pop();
    runtime.check_running().map(|()| JsValue::undefined())
}

fn when_settled(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (promise, callback) = (promise(arguments)?, arguments.get_or_undefined(1));
    if is_settled(&promise) {
        return (callback.to_object(context)?).call(&JsValue::undefined(), &[], context);
    }
    call_back_when(Condition::Settled(promise), callback, context)
}

fn when_done(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let condition = Condition::Done(marks(arguments, context)?);
    call_back_when(condition, arguments.get_or_undefined(2), context)
}

fn call_back_when(
    condition: Condition,
    callback: &JsValue,
    context: &mut Context,
) -> JsResult<JsValue> {
    let entry = (condition, callback.to_object(context)?);
    let runtime = Runtime::of(context);
    state(&runtime).prelude.callbacks.borrow_mut().push(entry);
    Ok(JsValue::undefined())
}

fn cancel(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let marks = marks(arguments, context)?;
    let jobs: Vec<_> = read_table(context, |table| table.stemming_from(marks).collect());
    for id in jobs {
        Runtime::of(context).event_loop.cancel(id);
    }
    Ok(JsValue::undefined())
}

fn adopt_with(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if let Some(adopt) = arguments.get_or_undefined(0).as_function() {
        state(&Runtime::of(context))
            .prelude
            .adopt
            .get_or_init(|| adopt);
    }
    Ok(JsValue::undefined())
}

fn import_now(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    let path = serde_json::Value::from(text(arguments, context)?);
    let code = format!("import * as file from {path}; export {{ file }};");
    let module = runtime.parse_module(MAIN_PATH, &code, context)?;
    runtime.load_dependencies(&module, context)?;
    module.link(context)?;
    let evaluated = runtime.evaluate_module(&module, context)?;
    outcome(&JsValue::undefined(), &[evaluated.into()], context)?;
    module.namespace(context).get(js_string!("file"), context)
}
