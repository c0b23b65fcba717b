//! A lesson's Markdown as styled lines.

use crate::highlight;
use crate::text::{Line, Style};
use model::{Host, Program};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag};
use serde::Serialize;

/// Deeper quotes and lists are not laid out, which keeps the recursion bounded.
const MAX_DEPTH: usize = 32;

/// `markdown` in lines of at most `width` columns, with a blank line between blocks.
pub fn markdown(markdown: &str, width: usize) -> Vec<Line> {
    let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    spaced(blocks(&events, width, 0))
}

/// A program as it is set as a question, with nothing that gives the answer away.
#[derive(Debug, Clone, Serialize)]
pub struct Listing {
    /// What the learner must know besides the code, such as the host.
    pub given: Vec<String>,
    pub code: String,
}

impl Listing {
    pub fn question(program: &Program) -> Self {
        Self {
            given: program.given(),
            code: program.question_code(),
        }
    }

    /// For a program in a lesson, where the usual host goes without saying.
    pub fn example(program: &Program) -> Self {
        let mut listing = Self::question(program);
        let is_usual = program.host == Host::Browser && program.front.host.is_none();
        if is_usual && listing.given.len() == 1 && !program.module {
            listing.given.clear();
        }
        listing
    }

    /// What a listing from [`Listing::question`] gives besides the host, as JavaScript comments.
    pub fn comments(&self) -> impl Iterator<Item = String> {
        // The first fact is the host.
        self.given.iter().skip(1).map(|fact| format!("// {fact}"))
    }

    /// What is given, then the numbered code.
    pub fn lines(&self, width: usize) -> Vec<Line> {
        let label = Line::styled("Given: ", Style::Dim);
        let indent = Line::new().padded(label.width());
        let labels = std::iter::once(&label).chain(std::iter::repeat(&indent));
        let given = self.given.iter().zip(labels);
        let given = given.flat_map(|(fact, label)| Line::from(fact).wrap_after(label, width));
        let code = highlight::javascript(&self.code);
        let digits = code.len().to_string().len();
        let numbered = (1..).zip(&code).flat_map(|(number, line)| {
            let number = Line::styled(format!("{number:>digits$}  "), Style::Dim);
            line.wrap_after(&number, width)
        });
        given.chain(numbered).collect()
    }
}

/// The lines of [`Listing::question`].
pub fn question(program: &Program, width: usize) -> Vec<Line> {
    Listing::question(program).lines(width)
}

/// What a program prints, set apart from the prose around it.
pub fn output<'a>(lines: impl IntoIterator<Item = &'a str>, width: usize) -> Vec<Line> {
    let edge = Line::styled("  | ", Style::Dim);
    let lines = lines.into_iter().flat_map(|line| line.split('\n'));
    let lines = lines.flat_map(|line| Line::from(line).wrap_after(&edge, width));
    lines.collect()
}

/// The blocks one after another, with a blank line between those that hold anything.
pub fn spaced(blocks: impl IntoIterator<Item = Vec<Line>>) -> Vec<Line> {
    let blocks: Vec<_> = blocks.into_iter().filter(|it| !it.is_empty()).collect();
    blocks.join(&Line::new())
}

/// Splits events into the elements that they make up: each its opening event and inside.
fn elements<'a, 'b>(
    mut events: &'b [Event<'a>],
) -> impl Iterator<Item = (&'b Event<'a>, &'b [Event<'a>])> {
    std::iter::from_fn(move || {
        let mut depth = 0;
        let last = events.iter().position(|event| {
            depth += i32::from(matches!(event, Event::Start(_)));
            depth -= i32::from(matches!(event, Event::End(_)));
            depth == 0
        })?;
        let element = (&events[0], events.get(1..last).unwrap_or_default());
        events = &events[last + 1..];
        Some(element)
    })
}

fn blocks(events: &[Event<'_>], width: usize, depth: usize) -> Vec<Vec<Line>> {
    let mut blocks = Vec::new();
    // The items of a tight list hold their text without a paragraph round it.
    let (mut loose_from, mut position) = (0, 0);
    let paragraph = |events: &[Event<'_>]| match inline(events, Style::Plain) {
        line if line.is_empty() => Vec::new(),
        line => line.wrap(width),
    };
    for (event, inside) in elements(events) {
        let start = position;
        position += inside.len() + 1 + usize::from(matches!(event, Event::Start(_)));
        let block = match event {
            _ if depth > MAX_DEPTH => continue,
            Event::Start(Tag::Paragraph) => paragraph(inside),
            Event::Start(Tag::Heading { level, .. }) => heading(*level, inside, width),
            Event::Start(Tag::CodeBlock(kind)) => code(kind, &raw_text(inside), width),
            Event::Start(Tag::List(first)) => list(*first, inside, width, depth),
            Event::Start(Tag::BlockQuote(_)) => {
                let bar = Line::styled("> ", Style::Dim);
                let quote = spaced(self::blocks(inside, width.saturating_sub(2), depth + 1));
                quote.iter().map(|line| bar.clone().join(line)).collect()
            }
            Event::Start(Tag::Table(_)) => table(inside, width),
            Event::Start(Tag::HtmlBlock) => html(&raw_text(inside), width),
            Event::Rule => vec![Line::styled("-".repeat(width), Style::Dim)],
            _ => continue,
        };
        blocks.extend([paragraph(&events[loose_from..start]), block]);
        loose_from = position;
    }
    blocks.push(paragraph(&events[loose_from..]));
    blocks
}

fn inline(events: &[Event<'_>], base: Style) -> Line {
    let mut line = Line::new();
    let mut styles = vec![base];
    let mut addresses = Vec::new();
    for event in events {
        let style = styles.last().copied().unwrap_or(base);
        match event {
            Event::Text(text) | Event::InlineHtml(text) => line.push(text, style),
            Event::Code(code) => line.push(format!("`{code}`"), Style::Code),
            Event::SoftBreak | Event::HardBreak => line.push(" ", style),
            Event::Start(tag) => {
                styles.push(match tag {
                    Tag::Strong => Style::Emphasis,
                    Tag::Emphasis => Style::Italic,
                    _ => style,
                });
                // A link to another file of the course is of no use in a terminal.
                addresses.push(match tag {
                    Tag::Link { dest_url, .. } if dest_url.contains("://") => Some(dest_url),
                    _ => None,
                });
            }
            Event::End(_) => {
                styles.pop();
                if let Some(Some(address)) = addresses.pop()
                    && !line.to_string().ends_with(&**address)
                {
                    line = line.plain(" (").with(address, Style::Link).plain(")");
                }
            }
            _ => {}
        }
    }
    line
}

fn raw_text(events: &[Event<'_>]) -> String {
    let texts = events.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Html(text) => Some(&**text),
        _ => None,
    });
    texts.collect()
}

fn heading(level: HeadingLevel, inside: &[Event<'_>], width: usize) -> Vec<Line> {
    let mut lines = inline(inside, Style::Heading).wrap(width);
    // Underlined with characters, so that a heading shows without colour.
    let stroke = match level {
        HeadingLevel::H1 => "=",
        _ => "-",
    };
    let length = lines.iter().map(Line::width).max().unwrap_or(0);
    lines.push(Line::styled(stroke.repeat(length), Style::Dim));
    lines
}

fn code(kind: &CodeBlockKind<'_>, text: &str, width: usize) -> Vec<Line> {
    let info: Vec<_> = match kind {
        CodeBlockKind::Fenced(info) => info.split_whitespace().collect(),
        CodeBlockKind::Indented => Vec::new(),
    };
    let lines = match info[..] {
        ["js" | "javascript", ..] => match Program::parse("", text) {
            Ok(program) if program.first_line > 1 => return question(&program, width),
            _ => highlight::javascript(text),
        },
        ["text", "output", ..] => return output(text.lines(), width),
        ["rust", ..] => text.lines().map(rust).collect(),
        _ => text.lines().map(Line::from).collect(),
    };
    let indent = Line::from("  ");
    let indented = lines
        .iter()
        .flat_map(|line| line.wrap_after(&indent, width));
    indented.collect()
}

fn rust(line: &str) -> Line {
    match line.trim_start().starts_with("//") {
        true => Line::styled(line, Style::Comment),
        false => Line::from(line),
    }
}

fn list(first: Option<u64>, items: &[Event<'_>], width: usize, depth: usize) -> Vec<Line> {
    let count = elements(items).count() as u64;
    let digits = (first.unwrap_or(0) + count - 1).to_string().len();
    let mut lines = Vec::new();
    for (index, (_, item)) in (0..).zip(elements(items)) {
        let marker = match first {
            Some(first) => format!("{:>digits$}. ", first + index),
            None => "- ".into(),
        };
        let inner = blocks(item, width.saturating_sub(marker.len()), depth + 1).concat();
        let indent = Line::new().padded(marker.len());
        let starts = std::iter::once(Line::from(marker)).chain(std::iter::repeat(indent));
        lines.extend(starts.zip(&inner).map(|(start, line)| start.join(line)));
    }
    lines
}

fn table(inside: &[Event<'_>], width: usize) -> Vec<Line> {
    const GAP: usize = 2;
    let styles = std::iter::once(Style::Emphasis).chain(std::iter::repeat(Style::Plain));
    let rows: Vec<Vec<Line>> = elements(inside)
        .zip(styles)
        .map(|((_, row), style)| elements(row).map(|(_, it)| inline(it, style)).collect())
        .collect();
    let widest = |column: usize| {
        rows.iter()
            .flat_map(|it| it.get(column))
            .map(Line::width)
            .max()
    };
    let columns = rows.first().map_or(0, Vec::len);
    let mut widths: Vec<_> = (0..columns).map(|it| widest(it).unwrap_or(0)).collect();
    // The widest columns give way first.
    let room = width.saturating_sub(GAP * columns.saturating_sub(1));
    let fits = |cap: &usize| widths.iter().map(|it| it.min(cap)).sum::<usize>() <= room;
    let cap = (1..=room).rev().find(fits).unwrap_or(1);
    widths.iter_mut().for_each(|it| *it = cap.min(*it));

    let lay_out = |cells: &[Line]| {
        let cells: Vec<_> = cells.iter().zip(&widths).map(|(c, w)| c.wrap(*w)).collect();
        let height = cells.iter().map(Vec::len).max().unwrap_or(0);
        let line = |index: usize| {
            let (mut line, mut column) = (Line::new(), 0);
            for (cell, width) in cells.iter().zip(&widths) {
                if let Some(piece) = cell.get(index) {
                    line = line.padded(column).join(piece);
                }
                column += width + GAP;
            }
            line
        };
        (0..height).map(line).collect::<Vec<_>>()
    };
    let stroke = |width: &usize| Line::styled("-".repeat(*width), Style::Dim);
    let strokes: Vec<_> = widths.iter().map(stroke).collect();
    let (head, body) = rows.split_at(1.min(rows.len()));
    let rows = head.iter().chain([&strokes]).chain(body);
    rows.flat_map(|row| lay_out(row)).collect()
}

/// Of HTML, a fold's summary is shown as a label, and its tags and comments not at all.
fn html(text: &str, width: usize) -> Vec<Line> {
    let text = text.trim();
    let summary = text.split_once("<summary>").map(|(_, rest)| rest);
    match summary.and_then(|rest| rest.split_once("</summary>")) {
        Some((summary, _)) => Line::styled(summary, Style::Emphasis).wrap(width),
        None if text.starts_with("<!--") || text.ends_with("details>") => Vec::new(),
        None => crate::text::wrap(&crate::text::lines(text, Style::Plain), width),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[track_caller]
    fn check(source: &str, width: usize, expected: &[&str]) {
        let lines = markdown(source, width);
        assert_eq!(
            lines.iter().map(Line::to_string).collect::<Vec<_>>(),
            expected
        );
    }

    #[test]
    fn prose_is_wrapped_and_only_web_links_show_their_address() {
        let source = "## Hi\nSee [one](one.md)\nand **[two](https://a.example)**.";
        check(
            source,
            20,
            &["Hi", "--", "", "See one and two", "(https://a.example)."],
        );
    }

    #[test]
    fn lists_hang_and_nest() {
        check(
            "1. aaa *bbb* ccc\n   - d\n2. e",
            10,
            &["1. aaa bbb", "   ccc", "   - d", "2. e"],
        );
    }

    #[test]
    fn a_wide_table_wraps_its_widest_column() {
        check(
            "| a | b |\n|-|-|\n| c | ddd eee |",
            7,
            &["a  b", "-  ----", "c  ddd", "   eee"],
        );
    }

    #[test]
    fn front_matter_is_shown_as_what_is_given() {
        let source = "```js\n/*---\nhost: node\nhints: [secret]\n---*/\nf();\n```";
        check(source, 40, &["Given: host: node", "1  f();"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_comes_out_harmless_at_any_width(
            source in "(\n|\n\n|> |- |1\\. |# |```|\\|a|\\|-|\\*|`|<b>|\x1b|界|word ){0,40}",
            width in 0..30usize,
        ) {
            for line in markdown(&source, width) {
                prop_assert!(!line.to_string().contains(char::is_control));
            }
        }
    }
}
