//! `error.stack`. Its first line is V8's. Its frames are made up, differ from one replay to the
//! next so that no key can rest on them, and are never printed.

use super::console::error_line;
use crate::env::Env;
use crate::natives::{define, function, own_property};
use boa_engine::builtins::error::Error;
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, js_string};
use event_loop::Host;
use std::cell::RefCell;
use std::collections::HashMap;

const FRAME: &str = "at <frame ";

/// In Chromium a stack begins with the message that its error was made with. These are those
/// messages, for the errors that have been given another.
#[derive(Default)]
struct FirstMessages(RefCell<HashMap<JsObject, JsValue>>);

pub(super) fn install(context: &mut Context) {
    let class = context.intrinsics().constructors().error();
    let of_error: NativeFunctionPointer = |this, _, context| match this.as_object() {
        Some(error) if error.is::<Error>() => of(this, &[], context),
        _ => Ok(JsValue::undefined()),
    };
    add_stack(&class.prototype(), of_error, context);
    let capture = function("captureStackTrace", capture, context);
    define(&class.constructor(), "captureStackTrace", capture);
}

fn add_stack(owner: &JsObject, get: NativeFunctionPointer, context: &Context) {
    let accessor = PropertyDescriptor::builder()
        .get(function("stack", get, context))
        .set(function("stack", set, context))
        .enumerable(false)
        .configurable(true);
    owner.insert_property(js_string!("stack"), accessor);
}

/// `Error.captureStackTrace(object)`, by which any object gets a stack.
fn capture(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    add_stack(
        &arguments.get_or_undefined(0).to_object(context)?,
        of,
        context,
    );
    Ok(JsValue::undefined())
}

/// The probe `$$rewording(object)`, which comes before `object.message` is assigned to.
pub(crate) fn keep_first_message(
    _: &JsValue,
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let (env, object) = (Env::of(context), arguments.get_or_undefined(0));
    if let Some(error) = object.as_object().filter(|it| it.is::<Error>())
        && env.host() != Host::Node
    {
        crate::wording::notice(object, context);
        let message = own_property(&error, js_string!("message"));
        let message = message.and_then(|it| it.value().cloned());
        let first = env.state::<FirstMessages>();
        (first.0.borrow_mut().entry(error)).or_insert(message.unwrap_or_default());
    }
    Ok(object.clone())
}

/// Whether a line of output is one of the made-up frames.
pub(crate) fn is_frame(line: &str) -> bool {
    line.trim_start().starts_with(FRAME)
}

fn of(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (env, error) = (Env::of(context), this.to_object(context)?);
    crate::wording::notice(this, context);
    let name = match error.get(js_string!("name"), context)? {
        name if name.is_undefined() => "Error".into(),
        name => name.to_string(context)?.to_std_string_lossy(),
    };
    let first_message = env.state::<FirstMessages>().0.borrow().get(&error).cloned();
    let worded = first_message.map_or(error.clone(), |message| {
        let as_made = JsObject::with_null_proto();
        define(&as_made, "message", message);
        as_made
    });
    let mut stack = error_line(&name, &worded, context)?;
    let variation = variation(&env);
    for frame in 0..2 + variation % 3 {
        stack += &format!("\n    {FRAME}{}>", variation + frame);
    }
    // Once it has been read, the text stays as it is.
    let stack = JsString::from(stack);
    define(&error, "stack", stack.clone());
    Ok(stack.into())
}

fn set(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let stack = arguments.get_or_undefined(0).clone();
    define(&this.to_object(context)?, "stack", stack);
    Ok(JsValue::undefined())
}

/// A number from which to make up a value that differs between real machines.
pub(super) fn variation(env: &Env) -> u32 {
    env.run().read_machine = true;
    env.variation() % 1_000
}
