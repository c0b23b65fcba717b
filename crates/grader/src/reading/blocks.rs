//! Objects and arrays that are printed over several lines.

use super::LineId;
use super::tokens::Level;
use std::collections::HashMap;

/// The lines of each, by its form on one line. `None` if two different ones share a form.
pub(super) type Blocks = HashMap<String, Option<Vec<LineId>>>;

pub(super) fn blocks(printed: &[LineId], texts: &[String]) -> Blocks {
    let mut blocks = Blocks::new();
    let mut open = None;
    for (place, &line) in printed.iter().enumerate() {
        let text = &texts[line];
        if text.starts_with(' ') {
            continue;
        }
        let start = open.take().filter(|_| text.starts_with(['}', ']']));
        if text.ends_with(['{', '[']) {
            open = start.or(Some(place));
        } else if let Some(start) = start {
            let lines = &printed[start..=place];
            let joined: String = lines.iter().map(|&line| texts[line].as_str()).collect();
            let slot = blocks.entry(Level::Punctuation.form(&joined));
            let slot = slot.or_insert_with(|| Some(lines.to_vec()));
            slot.take_if(|known| known != lines);
        }
    }
    blocks
}
