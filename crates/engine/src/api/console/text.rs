//! Primitives and property names as text.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsResult, JsString, JsValue, JsVariant};
use unicode_width::UnicodeWidthStr;

/// What `String(value)` gives.
pub(crate) fn of(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let string = match value.as_symbol() {
        Some(symbol) => symbol.descriptive_string(),
        None => value.to_string(context)?,
    };
    Ok(string.to_std_string_lossy())
}

/// A primitive as it looks inside an array. An object gives nothing.
pub(super) fn primitive(value: &JsValue) -> String {
    match value.variant() {
        JsVariant::Undefined => "undefined".into(),
        JsVariant::Null => "null".into(),
        JsVariant::Boolean(truth) => truth.to_string(),
        JsVariant::Integer32(number) => number.to_string(),
        JsVariant::Float64(number) if number == 0.0 && number.is_sign_negative() => "-0".into(),
        JsVariant::Float64(number) => JsString::from(number).to_std_string_lossy(),
        JsVariant::BigInt(number) => format!("{number}n"),
        JsVariant::String(string) => quote(&string.to_vec()),
        JsVariant::Symbol(symbol) => symbol.descriptive_string().to_std_string_lossy(),
        JsVariant::Object(_) => String::new(),
    }
}

/// A string literal, in the first kind of quotes that needs no escape.
pub(super) fn quote(units: &[u16]) -> String {
    let text = String::from_utf16_lossy(units);
    let mark = if !text.contains('\'') {
        '\''
    } else if !text.contains('"') {
        '"'
    } else if !text.contains('`') && !text.contains("${") {
        '`'
    } else {
        '\''
    };
    format!("{mark}{}{mark}", escape(units, mark))
}

/// A property's name as it stands before the colon.
pub(super) fn key(key: &PropertyKey) -> String {
    match key {
        PropertyKey::Index(index) => format!("'{}'", index.get()),
        PropertyKey::Symbol(symbol) => escape(&symbol.descriptive_string().to_vec(), '\''),
        PropertyKey::String(name) => {
            let text = name.to_std_string_lossy();
            let is_word = text.starts_with(|first: char| !first.is_ascii_digit())
                && text
                    .chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
            match text.as_str() {
                "__proto__" => "['__proto__']".into(),
                _ if is_word => text,
                _ => quote(&name.to_vec()),
            }
        }
    }
}

/// Moves every line but the first to the right.
pub(super) fn indent(text: &str, columns: usize) -> String {
    text.replace('\n', &format!("\n{:columns$}", ""))
}

/// Such as `1 empty item` or `2 empty items`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The length as JavaScript counts it.
pub(super) fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The columns that a terminal gives it.
pub(super) fn width(text: &str) -> usize {
    text.split(char::is_control)
        .map(UnicodeWidthStr::width)
        .sum()
}

fn escape(units: &[u16], mark: char) -> String {
    let mut text = String::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok('\n') => text.push_str("\\n"),
            Ok('\t') => text.push_str("\\t"),
            Ok('\r') => text.push_str("\\r"),
            Ok('\u{8}') => text.push_str("\\b"),
            Ok('\u{c}') => text.push_str("\\f"),
            Ok(special) if special == mark || special == '\\' => text.extend(['\\', special]),
            Ok(control) if control.is_control() => text += &format!("\\x{:02X}", control as u32),
            Ok(letter) => text.push(letter),
            Err(lone) => text += &format!("\\u{:x}", lone.unpaired_surrogate()),
        }
    }
    text
}
