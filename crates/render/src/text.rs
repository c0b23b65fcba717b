//! Styled text: lines of spans, each with a meaning rather than a colour.
//!
//! Whatever goes in is made harmless for a terminal, so a [`Line`] can be shown as it is.
//!
//! ```
//! use looplings_render::text::{Line, Style};
//!
//! let line = Line::styled("Right.", Style::Good).plain(" ").prose("`a` runs first.");
//! assert_eq!(line.to_string(), "Right. `a` runs first.");
//! assert_eq!(line.wrap(12).len(), 2);
//! ```

use crate::harmless;
use std::fmt;
use std::ops::Range;
use textwrap::WordSeparator;
use textwrap::core::Word;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Colours for the classes that [`Line::html`] uses, in light and dark.
pub const CSS: &str = include_str!("text.css");

/// What a piece of text is. A terminal and a page each choose how that looks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Keyword,
    String,
    Number,
    Function,
    Comment,
    /// Code in the middle of a sentence.
    Code,
    Dim,
    Good,
    Bad,
    Warning,
    /// Bold.
    Emphasis,
    Italic,
    Heading,
    Link,
    /// The current line or choice.
    Selected,
}

/// A piece of one line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

/// One line, with no control characters in it. It displays as plain text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    spans: Vec<Span>,
}

/// Each line of `text`, in one style.
pub fn lines(text: &str, style: Style) -> Vec<Line> {
    text.lines().map(|line| Line::styled(line, style)).collect()
}

/// Every line wrapped to `width` columns.
pub fn wrap(lines: &[Line], width: usize) -> Vec<Line> {
    lines.iter().flat_map(|line| line.wrap(width)).collect()
}

/// The words of `text`, with short code and a line's number each kept in one piece.
fn unbreakable_runs(text: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    const MAX_CODE_BYTES: usize = 40;
    let (mut start, mut end, mut is_in_code) = (0, 0, false);
    Box::new(
        WordSeparator::new()
            .find_words(text)
            .filter_map(move |word| {
                end += word.len() + word.whitespace.len();
                is_in_code ^= word.matches('`').count() % 2 == 1;
                let mut near = text[end..]
                    .bytes()
                    .take(MAX_CODE_BYTES.saturating_sub(end - start));
                let goes_on = match is_in_code {
                    true => near.any(|byte| byte == b'`'),
                    false => {
                        word.eq_ignore_ascii_case("line")
                            && near.next().is_some_and(|it| it.is_ascii_digit())
                    }
                };
                (!goes_on).then(|| Word::from(&text[std::mem::replace(&mut start, end)..end]))
            }),
    )
}

/// The lines as HTML for the inside of a `<pre>`.
pub fn html(lines: &[Line]) -> String {
    let lines: Vec<_> = lines.iter().map(Line::html).collect();
    lines.join("\n")
}

impl Line {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn styled(text: impl AsRef<str>, style: Style) -> Self {
        Self::new().with(text, style)
    }

    /// Adds text. A tab becomes two spaces, and a line end is spelt out as `\n`.
    pub fn push(&mut self, text: impl AsRef<str>, style: Style) {
        let mut text = harmless(text.as_ref());
        if text.contains(['\t', '\n']) {
            text = text.replace('\t', "  ").replace('\n', "\\n").into();
        }
        self.push_harmless(&text, style);
    }

    pub fn with(mut self, text: impl AsRef<str>, style: Style) -> Self {
        self.push(text, style);
        self
    }

    pub fn plain(self, text: impl AsRef<str>) -> Self {
        self.with(text, Style::Plain)
    }

    /// Adds a sentence with code between backticks. They stay, for readers without colour.
    pub fn prose(mut self, sentence: impl AsRef<str>) -> Self {
        let mut rest = sentence.as_ref();
        while let Some((before, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`')
        {
            self = self.plain(before).with(format!("`{code}`"), Style::Code);
            rest = after;
        }
        self.plain(rest)
    }

    /// This line followed by `other`.
    pub fn join(mut self, other: &Line) -> Self {
        for span in &other.spans {
            self.push_harmless(&span.text, span.style);
        }
        self
    }

    /// The same text, all in one style.
    pub fn restyled(&self, style: Style) -> Self {
        Self::styled(self.to_string(), style)
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// In terminal columns.
    pub fn width(&self) -> usize {
        self.spans.iter().map(|span| span.text.width()).sum()
    }

    /// Filled with spaces to at least `width` columns.
    pub fn padded(self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width());
        self.plain(" ".repeat(missing))
    }

    /// Cut to at most `width` columns, with `…` in place of the rest.
    pub fn clipped(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let mut used = 0;
        let overflows = |character: char| {
            used += character.width().unwrap_or(0);
            used >= width
        };
        let end = self.to_string().find(overflows).unwrap_or(0);
        let mark = if width == 0 { "" } else { "…" };
        self.slice(0..end).with(mark, Style::Dim)
    }

    /// Broken between words into lines of at most `width` columns.
    pub fn wrap(&self, width: usize) -> Vec<Line> {
        if self.width() <= width {
            return vec![self.clone()];
        }
        let text = self.to_string();
        let options = textwrap::Options::new(width.max(1))
            .word_separator(WordSeparator::Custom(unbreakable_runs))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let mut end = 0;
        let restore_styles = |piece: &str| {
            let start = end + text[end..].find(piece).unwrap_or(0);
            end = start + piece.len();
            self.slice(start..end)
        };
        let pieces = textwrap::wrap(&text, options);
        pieces
            .iter()
            .map(AsRef::as_ref)
            .map(restore_styles)
            .collect()
    }

    /// Like [`Self::wrap`], after a marker such as a bullet. Later lines are indented to match.
    pub fn wrap_after(&self, marker: &Line, width: usize) -> Vec<Line> {
        let indent = Line::new().padded(marker.width());
        let starts = std::iter::once(marker.clone()).chain(std::iter::repeat(indent));
        let lines = self.wrap(width.saturating_sub(marker.width()));
        starts
            .zip(&lines)
            .map(|(start, line)| start.join(line))
            .collect()
    }

    /// Escaped HTML, with a class such as `t-keyword` on each span that has a meaning.
    pub fn html(&self) -> String {
        let span = |Span { text, style }: &Span| {
            let escape = |text: &str| minijinja::HtmlEscape(text).to_string();
            match style {
                Style::Plain => escape(text),
                Style::Code => {
                    let code = text
                        .strip_prefix('`')
                        .and_then(|code| code.strip_suffix('`'));
                    format!("<code>{}</code>", escape(code.unwrap_or(text)))
                }
                _ => {
                    let class = format!("{style:?}").to_lowercase();
                    format!("<span class=\"t-{class}\">{}</span>", escape(text))
                }
            }
        };
        self.spans.iter().map(span).collect()
    }

    fn push_harmless(&mut self, text: &str, style: Style) {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style => last.text.push_str(text),
            _ => self.spans.push(Span {
                text: text.into(),
                style,
            }),
        }
    }

    fn slice(&self, bytes: Range<usize>) -> Self {
        let mut line = Self::new();
        let mut start = 0;
        for Span { text, style } in &self.spans {
            let within = |offset: usize| offset.saturating_sub(start).min(text.len());
            line.push_harmless(&text[within(bytes.start)..within(bytes.end)], *style);
            start += text.len();
        }
        line
    }
}

impl<T: AsRef<str>> From<T> for Line {
    fn from(text: T) -> Self {
        Self::styled(text, Style::Plain)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans
            .iter()
            .try_for_each(|span| formatter.write_str(&span.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_code_and_the_number_of_a_line_are_not_split() {
        let line = Line::new().prose("See `join(a, b)` there on line 12 and `/x`.");
        let rows = Vec::from_iter(line.wrap(14).iter().map(Line::to_string));
        assert_eq!(
            rows,
            ["See", "`join(a, b)`", "there on", "line 12 and", "`/x`."]
        );
    }
}
