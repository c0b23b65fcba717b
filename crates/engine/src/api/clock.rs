//! `Date` and `performance.now`, on the virtual clock.

use super::gaps::with_zone_name;
use super::{scripts, string_of};
use crate::env::Env;
use crate::natives::{define, function, replace_constructor, replace_method};
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string,
};

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let global = context.global_object();
    let performance = JsObject::with_object_proto(context.intrinsics());
    define(
        &performance,
        "now",
        function("now", performance_now, context),
    );
    define(&performance, "timeOrigin", Env::of(context).epoch() as f64);
    define(&global, "performance", performance);

    let standard = context.intrinsics().constructors().date().clone();
    let original = standard.constructor();
    let body = NativeFunction::from_copy_closure_with_captures(make_date, original.clone());
    let class = replace_constructor(&standard, body, context);
    define(&class, "now", function("now", date_now, context));
    for name in ["parse", "UTC"] {
        define(&class, name, original.get(JsString::from(name), context)?);
    }
    replace_method(&class, "parse", context, |parse| {
        NativeFunction::from_copy_closure_with_captures(
            |_, arguments, parse, context| {
                parse_date(arguments.get_or_undefined(0), parse, context)
            },
            parse,
        )
    })?;
    define(&global, "Date", class);
    Ok(())
}

pub(super) fn performance_now(
    _: &JsValue,
    _: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let reading = Env::of(context).read_clock(context)?;
    Ok((reading.as_micros() as f64 / 1000.0).into())
}

fn date_now(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Env::of(context).read_clock(context)?;
    Ok((context.clock().system_time_millis() as f64).into())
}

/// `Date.parse`, which in V8 reads more than the standard's forms.
fn parse_date(text: &JsValue, standard: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let text = [text.to_string(context)?.into()];
    let time = standard.call(&JsValue::undefined(), &text, context)?;
    if time.as_number().is_some_and(f64::is_finite) {
        return Ok(time);
    }
    let script = scripts::load("built-ins.js", context)?.to_object(context)?;
    let read = script.get(js_string!("readDate"), context)?;
    read.to_object(context)?
        .call(&JsValue::undefined(), &text, context)
}

/// `new Date(…)`, or `Date()` if there is no `new.target`.
fn make_date(
    new_target: &JsValue,
    arguments: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let Some(class) = new_target.as_object() else {
        Env::of(context).read_clock(context)?;
        let text = original.call(new_target, &[], context)?;
        return Ok(JsString::from(with_zone_name(&string_of(&text, context)?)).into());
    };
    let mut arguments = arguments.to_vec();
    match &mut arguments[..] {
        [] => drop(Env::of(context).read_clock(context)?),
        [text] if text.is_string() => {
            let parse = original.get(js_string!("parse"), context)?;
            *text = parse_date(text, &parse.to_object(context)?, context)?;
        }
        _ => {}
    }
    Ok(original
        .construct(&arguments, Some(&class), context)?
        .into())
}
