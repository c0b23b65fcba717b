//! Keeps users' text from acting on a terminal.

use std::borrow::Cow;

/// `text` with its control characters spelt out, as in `\x1b`. Line ends and tabs stay.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(acts_on_terminal) {
        return Cow::Borrowed(text);
    }
    let spell_out = |character: char| match u32::from(character) {
        _ if !acts_on_terminal(character) => character.to_string(),
        code @ ..=0xff => format!("\\x{code:02x}"),
        code => format!("\\u{code:04x}"),
    };
    Cow::Owned(text.chars().map(spell_out).collect())
}

fn acts_on_terminal(character: char) -> bool {
    let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (character.is_control() && !matches!(character, '\n' | '\t')) || reorders_text
}
