//! Built-ins that V8 has, and Boa lacks or does differently.
//!
//! Each is put right or refused by name, but only for a program that mentions it, so
//! that the others pay nothing at start-up.

mod patterns;
mod sorting;

use super::scripts;
use crate::runtime::{Runtime, define, function, own_property, replace_method};
use boa_engine::builtins::error::Error;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::optimizer::OptimizerOptions;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string,
};
use event_loop::Host;

/// A script, the global whose methods it exports under that name, and those methods.
const WRITTEN_IN_JAVASCRIPT: &[(&str, &str, &[&str])] = &[
    ("built-ins.js", "Array", &["fromAsync"]),
    ("built-ins.js", "Atomics", &["wait"]),
    (
        "user-timing.js",
        "performance",
        &[
            "mark",
            "measure",
            "clearMarks",
            "clearMeasures",
            "getEntries",
            "getEntriesByName",
            "getEntriesByType",
        ],
    ),
    ("locale.js", "Array.prototype", &["toLocaleString"]),
    ("locale.js", "BigInt.prototype", &["toLocaleString"]),
    ("locale.js", "Number.prototype", &["toLocaleString"]),
    (
        "locale.js",
        "Date.prototype",
        &["toLocaleString", "toLocaleDateString", "toLocaleTimeString"],
    ),
    ("locale.js", "String.prototype", &["localeCompare"]),
];

const REFUSED: &[(&str, &[&str])] = &[
    ("console", &["Console", "createTask"]),
    (
        "performance",
        &[
            "eventLoopUtilization",
            "timerify",
            "nodeTiming",
            "memory",
            "timing",
            "navigation",
        ],
    ),
    ("Error.prototype", &["stack"]),
    ("Function.prototype", &["caller"]),
    (
        "RegExp",
        &[
            "$1",
            "$2",
            "$3",
            "$4",
            "$5",
            "$6",
            "$7",
            "$8",
            "$9",
            "lastMatch",
            "leftContext",
            "rightContext",
        ],
    ),
    ("ArrayBuffer.prototype", &["transfer", "detached"]),
    ("Math", &["f16round", "sumPrecise"]),
    ("Atomics", &["pause", "waitAsync"]),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    // It turns `x ** 2` into `x * x`, and gives `(true && a.b)()` a `this`.
    context.set_optimizer_options(OptimizerOptions::empty());
    let program = &Runtime::of(context).program;
    for &(script, owner, methods) in WRITTEN_IN_JAVASCRIPT {
        for method in methods.iter().filter(|method| program.mentions(method)) {
            define(
                &find(owner, context)?,
                method,
                scripted(script, owner, method, context),
            );
        }
    }
    for &(owner, members) in REFUSED {
        for member in members.iter().filter(|member| program.mentions(member)) {
            refuse_member(owner, member, context)?;
        }
    }
    if program.mentions("sort") || program.mentions("toSorted") {
        sorting::install(context)?;
    }
    if program.host != Host::Node && program.mentions(".try") {
        let method = scripted("built-ins.js", "Promise", "try", context);
        define(&find("Promise", context)?, "try", method);
    }
    if program.mentions("Date") {
        name_the_time_zone(context)?;
    }
    if program.mentions("\\/") || program.mentions("/]") {
        patterns::install(context);
    }
    add_error_statics(context);
    let is_node = program.host == Host::Node;
    tag(
        &context.global_object(),
        if is_node { "global" } else { "Window" },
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

/// The object at a path such as `Date.prototype`.
fn find(path: &str, context: &mut Context) -> JsResult<JsObject> {
    path.split('.')
        .try_fold(context.global_object(), |object, key| {
            object.get(JsString::from(key), context)?.to_object(context)
        })
}

/// A method that loads its script when it is first called.
fn scripted(
    script: &'static str,
    owner: &'static str,
    method: &'static str,
    context: &Context,
) -> JsObject {
    let body = NativeFunction::from_copy_closure(move |this, arguments, context| {
        let exports = scripts::load(script, context)?.to_object(context)?;
        let methods = exports
            .get(JsString::from(owner), context)?
            .to_object(context)?;
        methods
            .get(JsString::from(method), context)?
            .to_object(context)?
            .call(this, arguments, context)
    });
    FunctionObjectBuilder::new(context.realm(), body)
        .name(method)
        .build()
        .into()
}

/// Makes it end the run to read `member`. A setter that it has still works.
fn refuse_member(path: &'static str, member: &'static str, context: &mut Context) -> JsResult<()> {
    let owner = find(path, context)?;
    let refuse = NativeFunction::from_copy_closure(move |_, _, context| {
        Err(Runtime::of(context).refuse(format!("`{path}.{member}`")))
    });
    let setter =
        own_property(&owner, JsString::from(member)).and_then(|property| property.set().cloned());
    let property = PropertyDescriptor::builder()
        .get(FunctionObjectBuilder::new(context.realm(), refuse).build())
        .set(setter.unwrap_or_default())
        .enumerable(false)
        .configurable(true);
    owner.insert_property(JsString::from(member), property);
    Ok(())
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
    // No stack is ever shown, so there is none to capture.
    let capture = function(
        "captureStackTrace",
        |_, _, _| Ok(JsValue::undefined()),
        context,
    );
    define(&class, "captureStackTrace", capture);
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
