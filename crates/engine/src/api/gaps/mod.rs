//! Built-ins that V8 has, and Boa lacks or does differently.
//!
//! Each is put right or refused by name. That is done for every program, since one can reach a
//! built-in without naming it. So all that happens at start-up is that some functions are made;
//! scripts and lists are read on first use.

mod built_code;
mod descriptors;
mod digits;
mod fdlibm;
mod filling;
pub(super) mod listing;
mod math;
mod members;
mod patterns;
mod performance;
mod sorting;
mod weak_keys;

use crate::env::Env;
use crate::natives::{define, function, replace_method};
use boa_engine::builtins::error::Error;
use boa_engine::optimizer::OptimizerOptions;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string,
};
use event_loop::Host;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    // Boa's optimizer turns `x ** 2` into `x * x`, and gives `(true && a.b)()` a `this`.
    context.set_optimizer_options(OptimizerOptions::empty());
    let in_node = Env::of(context).host() == Host::Node;
    members::install(in_node, context)?;
    built_code::install(context);
    descriptors::install(context)?;
    digits::install(context)?;
    filling::install(context)?;
    listing::install(context)?;
    math::install(in_node, context);
    patterns::install(context)?;
    performance::install(context)?;
    sorting::install(in_node, context)?;
    weak_keys::install(context)?;
    name_the_time_zone(context)?;
    add_error_statics(context);
    tag(
        &context.global_object(),
        if in_node { "global" } else { "Window" },
    );
    Ok(())
}

/// Has `String(object)` give `[object NAME]`.
pub(super) fn tag(object: &JsObject, name: &str) {
    let tag = PropertyDescriptor::builder()
        .value(JsString::from(name))
        .writable(false)
        .enumerable(false)
        .configurable(true);
    object.insert_property(JsSymbol::to_string_tag(), tag);
}

fn name_the_time_zone(context: &mut Context) -> JsResult<()> {
    let named = |this: &JsValue, _: &[JsValue], original: &JsObject, context: &mut Context| {
        let text = original
            .call(this, &[], context)?
            .to_string(context)?
            .to_std_string_lossy();
        Ok(JsString::from(with_zone_name(&text)).into())
    };
    let prototype = context.intrinsics().constructors().date().prototype();
    for method in ["toString", "toTimeString"] {
        replace_method(&prototype, method, context, |original| {
            NativeFunction::from_copy_closure_with_captures(named, original)
        })?;
    }
    Ok(())
}

/// A date's text as V8 ends it.
pub(super) fn with_zone_name(date: &str) -> String {
    date.replace("GMT+0000", "GMT+0000 (Coordinated Universal Time)")
}

fn add_error_statics(context: &Context) {
    let class = context.intrinsics().constructors().error().constructor();
    let is_error = function(
        "isError",
        |_, arguments, _| {
            Ok(arguments
                .get_or_undefined(0)
                .as_object()
                .is_some_and(|object| object.is::<Error>())
                .into())
        },
        context,
    );
    define(&class, "isError", is_error);
    let limit = PropertyDescriptor::builder()
        .value(10)
        .writable(true)
        .enumerable(true)
        .configurable(true);
    class.insert_property(js_string!("stackTraceLimit"), limit);
}
