//! Keys, as the DevTools protocol wants them described.

use serde_json::{Value, json};

const NAMED_KEYS: [(&str, u8); 13] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Delete", 46),
];

const SHIFT: u8 = 8;

/// The events of one press of `key`. The browser's own reaction goes by the old key code.
pub(super) fn press(key: &str) -> [Value; 2] {
    let (modifiers, key) = key
        .strip_prefix("Shift+")
        .map_or((0, key), |key| (SHIFT, key));
    let (code, text) = match NAMED_KEYS.iter().find(|(name, _)| *name == key) {
        Some(&("Enter", code)) => (code, "\r"),
        Some(&(_, code)) => (code, ""),
        None => match key.as_bytes() {
            &[byte] if byte.is_ascii_alphanumeric() || byte == b' ' => {
                (byte.to_ascii_uppercase(), key)
            }
            _ => (0, key),
        },
    };
    [("keyDown", text), ("keyUp", "")].map(|(kind, text)| {
        json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers })
    })
}
