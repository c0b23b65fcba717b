//! `console`, with values shown as Node 24 shows them, in every host.

mod collections;
mod containers;
pub(super) mod hidden_state;
mod inspect;
mod labels;
mod layout;
mod options;
mod preview;
mod shape;
mod specifiers;
mod table;
mod text;

pub(crate) use hidden_state::is_class;
pub(super) use options::inspect_natively;
pub(crate) use preview::{preview, preview_with_objects};
pub(super) use shape::error_line;
pub(super) use specifiers::format;
pub(crate) use text::of as string_of;

use crate::env::Env;
use crate::natives::{define, function};
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, js_string};
use std::cell::Cell;

#[derive(Default)]
struct OpenGroups(Cell<usize>);

const METHODS: &[(&str, NativeFunctionPointer)] = &[
    ("log", log),
    ("info", log),
    ("warn", log),
    ("error", log),
    ("debug", log),
    ("dirxml", log),
    ("dir", dir),
    ("assert", assert),
    ("trace", trace),
    ("group", group),
    ("groupCollapsed", group),
    ("groupEnd", group_end),
    ("table", table::table),
    ("count", labels::count),
    ("countReset", labels::count_reset),
    ("time", labels::time),
    ("timeLog", labels::time_log),
    ("timeEnd", labels::time_end),
    // What has been printed stays printed, as when Node writes to a file.
    ("clear", print_nothing),
    ("profile", print_nothing),
    ("profileEnd", print_nothing),
    ("timeStamp", print_nothing),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let console = JsObject::with_object_proto(context.intrinsics());
    for &(name, body) in METHODS {
        let method = function(name, body, context);
        console.create_data_property(JsString::from(name), method, context)?;
    }
    super::gaps::tag(&console, "console");
    define(&context.global_object(), "console", console);
    hidden_state::install(context)
}

/// What follows `Uncaught` when `value` is thrown.
pub(crate) fn describe_thrown(value: &JsValue, context: &mut Context) -> JsResult<String> {
    crate::wording::notice(value, context);
    match value.as_object() {
        Some(error) if shape::is_error(&error, context) => {
            let name = error.get(js_string!("name"), context)?;
            let mut name = text::of(&name, context)?;
            if let Some(code) = super::node::shown_code(&error) {
                name = format!("{name} [{code}]");
            }
            shape::error_line(&name, &error, context)
        }
        _ => format(std::slice::from_ref(value), context),
    }
}

/// Prints `text`, indented for each open group.
fn say(text: &str, context: &mut Context) -> JsResult<JsValue> {
    let env = Env::of(context);
    env.enter_host(context)?;
    match env.state::<OpenGroups>().0.get() {
        0 => env.print(text, context)?,
        groups => {
            let indent = 2 * groups;
            env.print(&(" ".repeat(indent) + &text::indent(text, indent)), context)?;
        }
    }
    env.whiteboard_beat(context);
    Ok(JsValue::undefined())
}

fn log(_: &JsValue, values: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    say(&format(values, context)?, context)
}

fn dir(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let plain = options::Options {
        custom: false,
        ..Default::default()
    };
    let options = plain.overridden_by(arguments.get_or_undefined(1), context)?;
    let text = inspect::with_options(arguments.get_or_undefined(0), options, context)?;
    say(&text, context)
}

fn assert(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if arguments.get_or_undefined(0).to_boolean() {
        return Ok(JsValue::undefined());
    }
    let mut values = arguments.get(1..).unwrap_or_default().to_vec();
    match values.first().and_then(JsValue::as_string) {
        Some(first) => values[0] = js_string!(&JsString::from("Assertion failed: "), &first).into(),
        None => values.insert(0, js_string!("Assertion failed").into()),
    }
    log(this, &values, context)
}

/// Like an error, it is shown without its stack.
fn trace(_: &JsValue, values: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match format(values, context)?.as_str() {
        "" => say("Trace", context),
        message => say(&format!("Trace: {message}"), context),
    }
}

fn group(this: &JsValue, heading: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if !heading.is_empty() {
        log(this, heading, context)?;
    }
    let open = Env::of(context).state::<OpenGroups>();
    open.0.update(|groups| groups + 1);
    Ok(JsValue::undefined())
}

fn group_end(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let open = Env::of(context).state::<OpenGroups>();
    open.0.update(|groups| groups.saturating_sub(1));
    Ok(JsValue::undefined())
}

fn print_nothing(_: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(JsValue::undefined())
}
