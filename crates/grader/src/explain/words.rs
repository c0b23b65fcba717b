//! Small pieces of English.

use std::time::Duration;

const LONGEST_QUOTE: usize = 80;

/// A line between backticks, cut short if it is long.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

pub(super) fn ordinal(number: usize) -> String {
    let words = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    let ending = match (number % 100, number % 10) {
        _ if (1..=words.len()).contains(&number) => return words[number - 1].into(),
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

pub(super) fn count(number: usize, thing: &str) -> String {
    match number {
        1 => format!("one {thing}"),
        _ => format!("{number} {thing}s"),
    }
}

pub(super) fn milliseconds(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

/// Joins the sentences that there are, each starting with a capital.
pub(super) fn sentences(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    let capitalised = sentences.into_iter().flatten().map(|mut sentence| {
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        sentence
    });
    capitalised.collect::<Vec<_>>().join(" ")
}
