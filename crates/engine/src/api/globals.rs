//! Globals that cost nothing until a program looks for them.
//!
//! A proxy behind the global object hears of every name that is not there. If one of our
//! scripts provides it, that script is loaded. If the real host has it and we do not, the
//! program may ask whether it exists, but using it is refused: a `ReferenceError` that no real
//! host throws would be a wrong key.

use super::{browser, gaps, outside, real, scripts};
use crate::env::Env;
use crate::natives::{define, inherited_property};
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};
use event_loop::Host;

/// A script, and the globals among its exports.
type Provider = (&'static str, &'static [&'static str]);

const EVERYWHERE: &[Provider] = &[
    ("abort.js", &["AbortController", "AbortSignal"]),
    ("base64.js", &["atob", "btoa"]),
    ("custom-event.js", &["CustomEvent"]),
    ("dom-exception.js", &["DOMException"]),
    ("event-target.js", &["EventTarget"]),
    ("events.js", &["Event"]),
    ("fetch.js", &["fetch"]),
    ("headers.js", &["Headers"]),
    (
        "messages.js",
        &["MessageChannel", "MessageEvent", "MessagePort"],
    ),
    ("navigator.js", &["Navigator", "navigator"]),
    ("resources.js", &["$$Resources", "SuppressedError"]),
    ("response.js", &["Response"]),
    ("structured-clone.js", &["structuredClone"]),
    ("url.js", &["URL", "URLSearchParams"]),
];

const IN_BROWSER: &[Provider] = &[
    ("current-event.js", &["event"]),
    ("document.js", &["document"]),
    (
        "frames.js",
        &["cancelAnimationFrame", "requestAnimationFrame"],
    ),
    ("idle.js", &["cancelIdleCallback", "requestIdleCallback"]),
    ("keyboard-events.js", &["FocusEvent", "KeyboardEvent"]),
    ("lists.js", &["HTMLCollection", "NodeList"]),
    ("messages.js", &["postMessage"]),
    ("mutations.js", &["MutationObserver"]),
    ("scheduler.js", &["Scheduler", "scheduler"]),
    ("storage.js", &["localStorage", "sessionStorage"]),
    (
        "task-signals.js",
        &["TaskController", "TaskPriorityChangeEvent", "TaskSignal"],
    ),
    ("ui-events.js", &["MouseEvent", "PointerEvent", "UIEvent"]),
    (
        "window.js",
        &["addEventListener", "dispatchEvent", "removeEventListener"],
    ),
    (
        "window-errors.js",
        &["ErrorEvent", "PromiseRejectionEvent", "reportError"],
    ),
    ("window-class.js", &["Window", "constructor"]),
    ("xhr.js", &["XMLHttpRequest"]),
];

const IN_NODE: &[Provider] = &[("buffer.js", &["Buffer"])];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let inherited = JsObject::with_object_proto(context.intrinsics());
    let fallback = JsProxy::builder(inherited)
        .has(has)
        .get(get)
        .set(set)
        // `for…in` asks each prototype for its keys.
        .own_keys(|_, _, context| Err(gaps::listing::refuse_globals(context)))
        .build(context)?;
    context.global_object().set_prototype(Some(fallback.into()));
    Ok(())
}

enum Global {
    /// It is now on the global object.
    Provided,
    /// The real host has a global of this name.
    Unmodelled(String),
    Absent,
}

/// Handles the `(target, key, …)` of a trap.
fn provide(trap: &[JsValue], context: &mut Context) -> JsResult<Global> {
    let Some(key) = trap.get_or_undefined(1).as_string() else {
        return Ok(Global::Absent);
    };
    let name = key.to_std_string_lossy();
    let env = Env::of(context);
    let providers = match env.host() {
        Host::Node => IN_NODE,
        Host::Browser | Host::Whiteboard => IN_BROWSER,
    };
    let provider = providers
        .iter()
        .chain(EVERYWHERE)
        .find(|(_, names)| names.contains(&name.as_str()));
    let Some((script, _)) = provider else {
        let is_real = real::is_global(env.host(), &name);
        let inherited = trap.get_or_undefined(0).to_object(context)?;
        if env.host() != Host::Node && browser::provide(&name, is_real, &inherited, context)? {
            return Ok(Global::Provided);
        }
        if is_real {
            return Ok(Global::Unmodelled(name));
        }
        if inherited_property(&inherited, key).is_none() {
            outside::ask_for(&name, &env)?;
        }
        return Ok(Global::Absent);
    };
    let exports = scripts::load(script, context)?.to_object(context)?;
    // A script may define a global by itself, to make it an accessor.
    let global = context.global_object();
    if !global.has_own_property(key, context)? {
        define(
            &global,
            &name,
            exports.get(JsString::from(name.as_str()), context)?,
        );
    }
    Ok(Global::Provided)
}

/// Where to look for the key of a trap.
fn holder(
    global: Global,
    trap: &[JsValue],
    context: &mut Context,
) -> JsResult<(JsObject, PropertyKey)> {
    let holder = match global {
        Global::Provided => context.global_object(),
        Global::Unmodelled(name) => return Err(Env::of(context).refuse(format!("`{name}`"))),
        Global::Absent => trap.get_or_undefined(0).to_object(context)?,
    };
    Ok((holder, trap.get_or_undefined(1).to_property_key(context)?))
}

fn has(_: &JsValue, trap: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let global = provide(trap, context)?;
    if matches!(global, Global::Unmodelled(_)) {
        return Ok(true.into());
    }
    let (holder, key) = holder(global, trap, context)?;
    Ok(holder.has_property(key, context)?.into())
}

fn get(_: &JsValue, trap: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let global = provide(trap, context)?;
    if matches!(global, Global::Unmodelled(_)) {
        let stand_in = scripts::call_script("unmodelled.js", &trap[1..2], context)?;
        if !stand_in.is_undefined() {
            return Ok(stand_in);
        }
    }
    let (holder, key) = holder(global, trap, context)?;
    holder.get(key, context)
}

/// `(target, key, value, receiver)`
fn set(_: &JsValue, trap: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (holder, key) = holder(provide(trap, context)?, trap, context)?;
    let value = trap.get_or_undefined(2).clone();
    if holder == context.global_object() {
        return Ok(holder.set(key, value, false, context)?.into());
    }
    let receiver = trap.get_or_undefined(3).to_object(context)?;
    if let Some(inherited) = inherited_property(&holder, key.clone())
        && inherited.writable() != Some(true)
    {
        let Some(setter) = inherited.set().and_then(JsValue::as_callable) else {
            return Ok(false.into());
        };
        setter.call(&receiver.into(), &[value], context)?;
        return Ok(true.into());
    }
    let property = PropertyDescriptor::builder()
        .value(value)
        .writable(true)
        .enumerable(true)
        .configurable(true);
    Ok(receiver
        .define_property_or_throw(key, property, context)?
        .into())
}
