//! The primitives that the scripts in `js/web/` and `js/browser/` add to those of `host.rs`.

use super::{dom, real, require_callback};
use crate::env::Env;
use crate::natives::{define, text};
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};
use data_encoding::BASE64;
use model::Note;
use std::collections::HashMap;
use std::sync::LazyLock;

pub(super) const PRIMITIVES: &[(&str, NativeFunctionPointer)] = &[
    ("promise", promise),
    ("requireCallback", |_, arguments, context| {
        let api = text(arguments, 0, context)?;
        require_callback(&api, arguments.get_or_undefined(1), context).map(JsValue::from)
    }),
    ("evaluate", |_, arguments, context| {
        Env::of(context).evaluate_string(&text(arguments, 0, context)?, context)
    }),
    ("note", note),
    ("hasMember", has_member),
    ("scriptMentions", super::scripts::mentions),
    ("interfaceOf", interface_of),
    ("toBase64", to_base64),
    ("fromBase64", from_base64),
    ("dom", dom::primitives),
];

/// One of Chromium's interfaces.
struct Interface {
    /// The nodes that have it, as in `<ul><ol>`.
    tags: &'static str,
    members: &'static str,
}

static INTERFACES: LazyLock<HashMap<&str, Interface>> = LazyLock::new(|| {
    let lines = real::INTERFACES.lines();
    lines
        .filter_map(|line| line.split_once(':'))
        .map(|(head, members)| {
            let (name, tags) = head.split_once(' ').unwrap_or((head, ""));
            (name, Interface { tags, members })
        })
        .collect()
});

/// Whether `name` is the interface of some kind of node.
pub(super) fn is_node_interface(name: &str) -> bool {
    matches!(name, "Node" | "CharacterData" | "Element" | "HTMLElement")
        || INTERFACES
            .get(name)
            .is_some_and(|interface| !interface.tags.is_empty())
}

fn has_member(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (name, member) = (text(arguments, 0, context)?, text(arguments, 1, context)?);
    let members = INTERFACES
        .get(name.as_str())
        .map_or("", |interface| interface.members);
    Ok(members
        .split_ascii_whitespace()
        .any(|real| real == member)
        .into())
}

fn interface_of(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let tag = format!("<{}>", text(arguments, 0, context)?);
    let found = INTERFACES
        .iter()
        .find(|(_, interface)| interface.tags.contains(&tag));
    Ok(JsString::from(found.map_or("HTMLElement", |(name, _)| name)).into())
}

fn promise(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (promise, settle) = JsPromise::new_pending(context);
    let parts = JsObject::with_null_proto();
    define(&parts, "promise", promise);
    define(&parts, "resolve", settle.resolve);
    define(&parts, "reject", settle.reject);
    Ok(parts.into())
}

fn note(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let event = text(arguments, 1, context)?;
    let note = match &*text(arguments, 0, context)? {
        "nobody clicks" => Note::NobodyClicks(event),
        "never happens" => Note::NeverHappens(event),
        _ => Note::PortLeftOpen,
    };
    let env = Env::of(context);
    let notes = &mut env.run().host_notes;
    notes.retain(|other| *other != note);
    if arguments.get_or_undefined(2).to_boolean() {
        notes.push(note);
    }
    Ok(JsValue::undefined())
}

fn to_base64(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes: Result<Vec<u8>, _> = text(arguments, 0, context)?
        .chars()
        .map(u8::try_from)
        .collect();
    Ok(bytes.map_or(JsValue::null(), |bytes| {
        JsString::from(BASE64.encode(&bytes)).into()
    }))
}

/// <https://infra.spec.whatwg.org/#forgiving-base64-decode>
fn from_base64(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let digits: String = text(arguments, 0, context)?
        .split_ascii_whitespace()
        .collect();
    let unpadded = digits.strip_suffix("==").or(digits.strip_suffix('='));
    let digits = unpadded
        .filter(|_| digits.len().is_multiple_of(4))
        .unwrap_or(&digits);
    let mut forgiving = BASE64.specification();
    (forgiving.padding, forgiving.check_trailing_bits) = (None, false);
    let bytes = forgiving
        .encoding()
        .ok()
        .and_then(|base64| base64.decode(digits.as_bytes()).ok());
    Ok(bytes.map_or(JsValue::null(), |bytes| {
        JsString::from(bytes.into_iter().map(char::from).collect::<String>()).into()
    }))
}
