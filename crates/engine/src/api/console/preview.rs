//! A short form of a value, for a trace. It runs none of the program's code and changes nothing.

use super::shape::{self, Kind};
use super::{collections, hidden_state, text};
use crate::natives::{inherited_property, own_property, own_string};
use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsValue, js_string};
use std::cell::RefCell;

const MAX_ENTRIES: usize = 5;
const MAX_CHARACTERS: usize = 60;

type Shown = RefCell<Vec<JsObject>>;

/// One short line, such as `'text'`, `[1, 2]`, `{id: 1}`, `ƒ greet` or `Promise {<pending>}`.
pub(crate) fn preview(value: &JsValue) -> String {
    preview_with_objects(value).0
}

/// The line, and each object that it shows something of.
pub(crate) fn preview_with_objects(value: &JsValue) -> (String, Vec<JsObject>) {
    let shown = Shown::default();
    let text = glance(value, 2, &shown).replace(char::is_control, " ");
    let text = match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    };
    (text, shown.into_inner())
}

fn glance(value: &JsValue, levels: usize, shown: &Shown) -> String {
    match (value.as_object(), value.as_string()) {
        // A promise is borrowed while it settles.
        (Some(object), _) if object.try_borrow().is_err() => "…".into(),
        (Some(object), _) => glance_at_object(&object, levels, shown),
        (_, Some(string)) => text::quote(&string.iter().take(MAX_CHARACTERS).collect::<Vec<_>>()),
        _ => text::primitive(value),
    }
}

fn glance_at_object(object: &JsObject, levels: usize, shown: &Shown) -> String {
    shown.borrow_mut().push(object.clone());
    let class = shape::class_name(object).unwrap_or_else(|| "Object".into());
    let inner = |value: &JsValue| glance(value, levels.saturating_sub(1), shown);
    let field = |key: PropertyKey| {
        own_property(object, key).and_then(|property| property.value().map(inner))
    };
    let list = |entries: &mut dyn Iterator<Item = String>| {
        let limit = if levels == 0 { 0 } else { MAX_ENTRIES };
        let mut texts: Vec<String> = (&mut *entries).take(limit).collect();
        texts.extend(
            entries
                .size_hint()
                .1
                .is_none_or(|rest| rest > 0)
                .then(|| "…".into()),
        );
        texts.join(", ")
    };
    match Kind::of(object) {
        Kind::Function => {
            let word = if hidden_state::is_class(object) {
                "class"
            } else {
                "ƒ"
            };
            format!("{word} {}", own_string(object, "name").unwrap_or_default())
                .trim_end()
                .into()
        }
        Kind::Array | Kind::Arguments => {
            let length = own_property(object, js_string!("length"))
                .and_then(|length| length.value()?.as_number());
            let indexes = 0..length.unwrap_or(0.0) as u32;
            format!(
                "[{}]",
                list(
                    &mut indexes.map(|index| field(index.into()).unwrap_or_else(|| "empty".into()))
                )
            )
        }
        kind @ (Kind::Map | Kind::Set) => {
            let entries = collections::entries(object, 0, MAX_ENTRIES + 1);
            let mut entries = entries.iter().map(|(key, value)| match kind {
                Kind::Map => format!("{} => {}", inner(key), inner(value)),
                _ => inner(key),
            });
            format!("{class} {{{}}}", list(&mut entries))
        }
        Kind::Promise if levels > 0 => {
            match JsPromise::from_object(object.clone()).map(|promise| promise.state()) {
                Ok(PromiseState::Fulfilled(value)) => format!("{class} {{{}}}", inner(&value)),
                Ok(PromiseState::Rejected(reason)) => {
                    format!("{class} {{<rejected> {}}}", inner(&reason))
                }
                _ => format!("{class} {{<pending>}}"),
            }
        }
        Kind::Error => {
            let name = inherited_property(object, js_string!("name"))
                .and_then(|name| name.value()?.as_string());
            let name = name.map_or(class, |name| name.to_std_string_lossy());
            own_string(object, "message")
                .map_or(name.clone(), |message| format!("{name}: {message}"))
        }
        Kind::Proxy => "Proxy".into(),
        _ if own_property(object, js_string!("globalThis")).is_some() => "globalThis".into(),
        Kind::Plain if shape::host_class(object).is_none() => {
            let tag = inherited_property(object, boa_engine::JsSymbol::to_string_tag());
            if let Some(tag) = tag.and_then(|tag| tag.value()?.as_string()) {
                return tag.to_std_string_lossy();
            }
            let indexes = object
                .borrow()
                .properties()
                .index_property_keys()
                .take(MAX_ENTRIES + 1)
                .map(PropertyKey::from)
                .collect();
            let mut keys: Vec<PropertyKey> = [indexes, object.borrow().shape().keys()].concat();
            keys.retain(|key| {
                own_property(object, key.clone())
                    .is_some_and(|property| property.enumerable() == Some(true))
            });
            let mut fields = keys.into_iter().map(|key| {
                format!(
                    "{}: {}",
                    text::key(&key),
                    field(key.clone()).unwrap_or_else(|| "(…)".into())
                )
            });
            let prefix = if class == "Object" {
                String::new()
            } else {
                class + " "
            };
            format!("{prefix}{{{}}}", list(&mut fields))
        }
        _ => class,
    }
}
