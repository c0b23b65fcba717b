//! `process.nextTick`, and Node's own warnings. The rest of `process` is in
//! `js/node/process.js`, which is loaded when a program first looks for any of it.

use super::State;
use crate::api::{notify, require_callback, scripts};
use crate::env::{Env, Job, Request};
use crate::natives::{define, function};
use crate::trace::JobKind;
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};

pub(crate) fn install(context: &mut Context) -> JsResult<()> {
    let fallback = JsProxy::builder(JsObject::with_null_proto())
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
    process.set_prototype(Some(fallback.into()));
    let next_tick = function("nextTick", next_tick, context);
    define(&process, "nextTick", next_tick);
    define(&context.global_object(), "process", process.clone());
    Env::of(context)
        .state::<State>()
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
    let env = Env::of(context);
    let callback = require_callback("nextTick", arguments.get_or_undefined(0), context)?;
    let call = Job::call(
        callback.clone(),
        JsValue::undefined(),
        arguments[1..].to_vec(),
    );
    let id = env.queue(Request::Tick, Job::Small(call));
    env.describe(
        id,
        JobKind::NextTick,
        &callback,
        env.traced_line(context),
        context,
    );
    Ok(JsValue::undefined())
}

/// Raises one of Node's own warnings, which a `warning` listener hears of in a tick.
pub(crate) fn warn(name: &str, message: &str, context: &Context) {
    let env = Env::of(context);
    let arguments = [message, name].map(|text| JsString::from(text).into());
    let id = env.queue(
        Request::Tick,
        Job::Small(Box::new(move |context| {
            notify("warning", &arguments, context).map(drop)
        })),
    );
    env.label_job(id, name, context);
}
