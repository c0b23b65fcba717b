//! Changes to source text. No line break is added or removed, so line numbers hold. Nothing
//! is lost either, so `toString()` can give the original back.

use oxc_ast::ast::Expression;
use oxc_span::{GetSpan, Span};
use std::cmp::Reverse;

/// Each insertion is fenced by comments that hold characters from a private-use area.
/// The space keeps a `/` before it from becoming `//`.
const OPEN: &str = " /*\u{f8f0}*/";
const CLOSE: &str = "/*\u{f8f1}*/";

/// A token that has been replaced is kept in a comment, between these.
const HIDE: &str = "/*\u{f8f2}";
const UNHIDE: &str = "\u{f8f3}*/";

/// Insertions that are waiting to be applied.
#[derive(Debug, Default)]
pub struct Edits {
    insertions: Vec<(u32, Rank, String)>,
}

/// The order of insertions at one offset: inner wrappers close first and open last.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Close(Reverse<(u32, usize)>),
    Point,
    Open(Reverse<u32>),
    /// It takes the place of the text up to this offset.
    Replace(u32),
}

impl Edits {
    /// Inserts `text` at a byte offset.
    pub fn insert(&mut self, offset: u32, text: impl Into<String>) {
        self.insertions.push((offset, Rank::Point, text.into()));
    }

    /// Puts text on both sides of `span`. Of two wrappers of one span, the first is outside.
    pub fn wrap(&mut self, span: Span, before: impl Into<String>, after: impl Into<String>) {
        let close = Rank::Close(Reverse((span.start, self.insertions.len())));
        self.insertions
            .push((span.start, Rank::Open(Reverse(span.end)), before.into()));
        self.insertions.push((span.end, close, after.into()));
    }

    /// If `value` is a function with no name of its own, has it take `name` from a property.
    pub fn keep_function_name(&mut self, value: &Expression<'_>, name: &str) {
        if value.is_anonymous_function_definition() {
            self.wrap(
                value.span(),
                format!("{{'{name}':"),
                format!("}}['{name}']"),
            );
        }
    }

    /// Puts `text` in the place of one token, such as a name or an operator.
    pub(super) fn replace(&mut self, token: Span, text: impl Into<String>) {
        self.insertions
            .push((token.start, Rank::Replace(token.end), text.into()));
    }

    pub(super) fn apply(mut self, code: &str) -> String {
        self.insertions
            .sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        let mut result = String::with_capacity(code.len());
        let mut copied = 0;
        for (offset, rank, text) in &self.insertions {
            result.extend([&code[copied..*offset as usize], OPEN, text, CLOSE]);
            copied = *offset as usize;
            if let Rank::Replace(end) = *rank {
                result.extend([HIDE, &code[copied..end as usize], UNHIDE]);
                copied = end as usize;
            }
        }
        result + &code[copied..]
    }
}

/// The source text of a function as its author wrote it.
pub(crate) fn strip_probes(text: &str) -> String {
    let mut pieces = text.split(OPEN);
    let mut original = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        // A function can end inside an insertion that wraps its last expression.
        original.push_str(piece.split_once(CLOSE).map_or("", |(_, rest)| rest));
    }
    original.replace(HIDE, "").replace(UNHIDE, "")
}
