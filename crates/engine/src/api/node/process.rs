//! `process.nextTick`, and the end of the process. The rest of `process` is in
//! `js/node/process.js`, which is loaded when a program first looks for any of it.

use crate::api::{notify, require_callback, scripts};
use crate::runtime::{Job, Runtime, define, function};
use crate::trace::JobKind;
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsString, JsValue};

/// The exit code when a top-level `await` never settles.
const UNSETTLED_AWAIT: i32 = 13;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let lookout = JsProxy::builder(JsObject::with_null_proto())
        .has(|_, trap, context| {
            let (process, key) = completed(trap, context)?;
            Ok(process.has_property(key, context)?.into())
        })
        .get(|_, trap, context| {
            let (process, key) = completed(trap, context)?;
            process.get(key, context)
        })
        .set(|_, trap, context| {
            let (process, key) = completed(trap, context)?;
            let value = trap.get_or_undefined(2).clone();
            Ok(process.set(key, value, false, context)?.into())
        })
        .build(context)?;
    let process = JsObject::with_null_proto();
    process.set_prototype(Some(lookout.into()));
    let next_tick = function("nextTick", next_tick, context);
    define(&process, "nextTick", next_tick);
    define(&context.global_object(), "process", process.clone());
    Runtime::of(context)
        .apis
        .node
        .process
        .get_or_init(|| process);
    Ok(())
}

/// The whole of `process`, and the key that a trap `(target, key, …)` is after.
fn completed(trap: &[JsValue], context: &mut Context) -> JsResult<(JsObject, PropertyKey)> {
    let process = scripts::load("process.js", context)?.to_object(context)?;
    Ok((process, trap.get_or_undefined(1).to_property_key(context)?))
}

pub(super) fn next_tick(
    _: &JsValue,
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    let callback = require_callback("nextTick", arguments.get_or_undefined(0), context)?;
    let call = Job::call(
        callback.clone(),
        JsValue::undefined(),
        arguments[1..].to_vec(),
    );
    let id = runtime.event_loop.queue_tick(Job::Small(call));
    runtime.describe(id, || JobKind::NextTick, Some(&callback), context);
    Ok(JsValue::undefined())
}

/// Raises one of Node's own warnings, which a `warning` listener hears of in a tick.
pub(crate) fn warn(name: &str, message: &str, context: &Context) {
    let runtime = Runtime::of(context);
    let arguments = [message, name].map(|text| JsString::from(text).into());
    let id = runtime
        .event_loop
        .queue_tick(Job::Small(Box::new(move |_, context| {
            notify("warning", &arguments, context).map(drop)
        })));
    runtime.label_job(id, name, context);
}

/// Follows the last turn of the loop. A `beforeExit` listener can start it again.
pub(crate) fn exit(runtime: &Runtime, context: &mut Context) {
    let event_loop = &runtime.event_loop;
    while runtime.check_running().is_ok() {
        runtime.in_frame(context, |context| notify("beforeExit", &[], context));
        event_loop.clean_up(context);
        if !event_loop.is_alive() {
            let code = if runtime.main_module_is_pending() {
                UNSETTLED_AWAIT.into()
            } else {
                JsValue::undefined()
            };
            runtime.in_frame(context, |context| notify("exit", &[code], context));
            return event_loop.run_microtasks(context);
        }
        event_loop.run_until_idle(context);
    }
}

/// Ends the process after an uncaught error.
pub(crate) fn die(runtime: &Runtime, context: &mut Context) -> JsError {
    // An error in an `exit` listener changes nothing now.
    let _ = notify("exit", &[1.into()], context);
    runtime.halt()
}
