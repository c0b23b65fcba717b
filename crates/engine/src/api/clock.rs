//! `Date` and `performance.now`, on the virtual clock.

use crate::runtime::{Runtime, define, function};
use boa_engine::object::builtins::JsProxy;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let global = context.global_object();
    let performance = JsObject::with_object_proto(context.intrinsics());
    define(
        &performance,
        "now",
        function("now", performance_now, context),
    );
    define(
        &performance,
        "timeOrigin",
        Runtime::of(context).epoch() as f64,
    );
    define(&global, "performance", performance);

    let date = context.intrinsics().constructors().date().clone();
    define(
        &date.constructor(),
        "now",
        function("now", date_now, context),
    );
    let watched = JsProxy::builder(date.constructor())
        .apply(call_date)
        .construct(construct_date)
        .build(context)?;
    super::console::note_proxy(&watched, Some(date.constructor()), context);
    // These are read without a trap when a date is printed.
    define(&watched, "name", boa_engine::js_string!("Date"));
    define(&watched, "prototype", date.prototype());
    define(&date.prototype(), "constructor", watched.clone());
    define(&global, "Date", watched);
    Ok(())
}

pub(super) fn performance_now(
    _: &JsValue,
    _: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let reading = Runtime::of(context).read_clock(context)?;
    Ok((reading.as_micros() as f64 / 1000.0).into())
}

fn date_now(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Runtime::of(context).read_clock(context)?;
    Ok((context.clock().system_time_millis() as f64).into())
}

/// A proxy trap: `(Date, this, arguments)`.
fn call_date(_: &JsValue, trap: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Runtime::of(context).read_clock(context)?;
    trap.get_or_undefined(0)
        .to_object(context)?
        .call(&JsValue::undefined(), &[], context)
}

/// A proxy trap: `(Date, arguments, new.target)`.
fn construct_date(_: &JsValue, trap: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let arguments = super::host::elements(trap.get_or_undefined(1), context)?;
    if arguments.is_empty() {
        Runtime::of(context).read_clock(context)?;
    }
    let date = trap.get_or_undefined(0).to_object(context)?;
    Ok(date
        .construct(
            &arguments,
            trap.get_or_undefined(2).as_object().as_ref(),
            context,
        )?
        .into())
}
