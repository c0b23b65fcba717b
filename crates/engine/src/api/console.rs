//! `console`.

use crate::runtime::{Runtime, define, function};
use boa_engine::{Context, JsObject, JsResult, JsValue};

pub(super) fn install(context: &mut Context) {
    let console = JsObject::with_object_proto(context.intrinsics());
    for level in ["log", "info", "warn", "error", "debug"] {
        define(&console, level, function(level, log, context));
    }
    define(&context.global_object(), "console", console);
}

/// What follows `Uncaught` when `value` is thrown.
pub(crate) fn describe_thrown(value: &JsValue, context: &mut Context) -> JsResult<String> {
    format(std::slice::from_ref(value), context)
}

/// The text that `console.log(...values)` prints.
pub(super) fn format(values: &[JsValue], context: &mut Context) -> JsResult<String> {
    let words = values
        .iter()
        .map(|value| Ok(value.to_string(context)?.to_std_string_lossy()));
    Ok(words.collect::<JsResult<Vec<_>>>()?.join(" "))
}

fn log(_: &JsValue, values: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    runtime.enter_host(context)?;
    let text = format(values, context)?;
    runtime.print(&text, context)?;
    runtime.whiteboard_beat(context);
    Ok(JsValue::undefined())
}
