//! Cuts a prediction that was typed on one line. The printed lines may hold commas, spaces
//! and arrows themselves, so a cut is made only where it leaves lines that we know.

use super::tokens::{tokens, trim};
use super::{Entry, LineId, Meaning, Reader};
use std::collections::BTreeSet;
use std::ops::Range;

const ARROWS: [&str; 7] = ["-->", "->", "==>", "=>", "→", "⇒", "➔"];

/// From the kind least likely to be part of a line to the most likely.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Separator {
    /// A backslash and an `n`, which most shells pass on as they are.
    Escape,
    Semicolon,
    Bar,
    Arrow,
    Comma,
    Mixed,
    Space,
}

impl Separator {
    pub const ALL: [Self; 7] = [
        Self::Escape,
        Self::Semicolon,
        Self::Bar,
        Self::Arrow,
        Self::Comma,
        Self::Mixed,
        Self::Space,
    ];

    /// Those that do not also stand between the words of a line.
    pub const SIGNS: &[Self] = Self::ALL.split_at(6).0;

    /// The length of the separator that `text` starts with, if it starts with one.
    fn length_at(self, text: &str) -> Option<usize> {
        let signs: &[&str] = match self {
            Self::Escape => &["\\n"],
            Self::Semicolon => &[";"],
            Self::Bar => &["|", "\t", " / ", " > ", " - "],
            Self::Arrow => &ARROWS,
            Self::Comma => &[", and ", ",", "，", "、"],
            Self::Mixed => return Self::ALL[..5].iter().find_map(|kind| kind.length_at(text)),
            Self::Space => &[" ", "\t", "\u{a0}"],
        };
        let sign = signs.iter().find(|&sign| text.starts_with(sign));
        sign.map(|sign| sign.len())
    }

    /// The stretches of `text` between separators, leaving out blank ones.
    fn pieces(self, text: &str) -> Vec<Range<usize>> {
        let mut pieces = Vec::new();
        let mut start = 0;
        for (at, _) in text.char_indices() {
            if let Some(length) = self.length_at(&text[at..]).filter(|_| at >= start) {
                pieces.push(start..at);
                start = at + length;
            }
        }
        pieces.push(start..text.len());
        pieces.retain(|piece| !trim(&text[piece.clone()]).is_empty());
        pieces
    }

    /// Into how many pieces each of the known `lines` would fall.
    pub fn spans(self, lines: &[String]) -> Spans {
        let of_line: Vec<_> = lines.iter().map(|line| self.pieces(line).len()).collect();
        // Forgiveness can change a line's count, as when `[ 1, 2 ]` is typed as `[1,2]`,
        // or `got 1 2` as `"got", 1, 2`.
        let longest = of_line.iter().copied().max().unwrap_or(0);
        let all: BTreeSet<_> = (1..=(longest + 1).clamp(4, 6))
            .chain(of_line.clone())
            .collect();
        Spans {
            all: all.into_iter().filter(|&span| span > 0).collect(),
            of_line,
        }
    }
}

pub(super) struct Spans {
    of_line: Vec<usize>,
    /// The counts that are worth trying, in rising order.
    all: Vec<usize>,
}

/// How many bytes one cutting may look up, which bounds its time on very long lines.
const EFFORT: usize = 4 << 20;

struct Cutting<'a> {
    reader: &'a Reader,
    text: &'a str,
    pieces: Vec<Range<usize>>,
    spans: &'a Spans,
}

impl Reader {
    /// The best way to read `text` as several lines. If one way gives `expected`, it wins.
    pub(super) fn split(
        &self,
        text: &str,
        separators: &[Separator],
        expected: &[LineId],
    ) -> Option<Vec<Entry>> {
        let mut best: Option<Vec<Entry>> = None;
        let mut tried = Vec::new();
        for &separator in separators {
            let pieces = separator.pieces(text);
            if !(2..=super::MAX_PIECES).contains(&pieces.len()) || tried.contains(&pieces) {
                continue;
            }
            tried.push(pieces.clone());
            let cutting = Cutting {
                reader: self,
                text,
                pieces,
                spans: self.spans(separator),
            };
            if let Some(entries) = cutting.following(expected) {
                return Some(entries);
            }
            // A space is a weak sign, so it does not overrule a list with separators.
            if separator == Separator::Space && best.as_ref().is_some_and(|best| best.len() > 1) {
                break;
            }
            let mut entries = cutting.cheapest();
            if entries.len() > 1 && super::cost(&entries) == 0 {
                return Some(entries);
            }
            if separator == Separator::Space && cutting.spans.of_line.iter().any(|&span| span > 1) {
                entries = join_unknown_words(entries);
            }
            if best
                .as_ref()
                .is_none_or(|best| super::cost(&entries) < super::cost(best))
            {
                best = Some(entries);
            }
        }
        best
    }
}

impl Cutting<'_> {
    fn stretch(&self, start: usize, span: usize) -> Option<&str> {
        let end = self.pieces.get(start + span.checked_sub(1)?)?.end;
        Some(&self.text[self.pieces[start].start..end])
    }

    fn entry(&self, start: usize, span: usize) -> Option<Entry> {
        let stretch = self.stretch(start, span)?;
        Some(self.reader.entry(trim(stretch)))
    }

    fn following(&self, expected: &[LineId]) -> Option<Vec<Entry>> {
        let mut entries = Vec::new();
        let mut start = 0;
        for &line in expected {
            let spans = [&self.spans.of_line[line]]
                .into_iter()
                .chain(&self.spans.all);
            let mut readings = spans.filter_map(|&span| Some((span, self.entry(start, span)?)));
            let (span, entry) = readings.find(|(_, entry)| entry.meaning == Meaning::Line(line))?;
            entries.push(entry);
            start += span;
        }
        (start == self.pieces.len()).then_some(entries)
    }

    /// The cutting that leaves least unexplained, with longer lines winning a tie.
    fn cheapest(&self) -> Vec<Entry> {
        let count = self.pieces.len();
        if self.spans.of_line.iter().all(|&span| span <= 1) {
            let singles =
                (0..count).map(|start| self.entry(start, 1).filter(|entry| entry.cost == 0));
            if let Some(entries) = singles.collect() {
                return entries;
            }
        }
        // For each piece, the cost of reading on from it, and the span to take there.
        let mut plan = vec![(0, 1); count + 1];
        for start in (0..count).rev() {
            let mut effort = (EFFORT / count).max(8 * self.pieces[start].len());
            plan[start].0 = usize::MAX;
            for &span in &self.spans.all {
                let length = self.stretch(start, span).map(str::len);
                let Some(left) = length.and_then(|length| effort.checked_sub(length)) else {
                    break;
                };
                effort = left;
                let entry = self.entry(start, span);
                if let Some(entry) = entry.filter(|entry| span == 1 || entry.is_known()) {
                    let cost = entry.cost + plan[start + span].0;
                    if cost <= plan[start].0 {
                        plan[start] = (cost, span);
                    }
                }
            }
        }
        let starts = std::iter::successors(Some(0), |&start| Some(start + plan.get(start)?.1));
        starts
            .map_while(|start| self.entry(start, plan.get(start)?.1))
            .collect()
    }
}

/// Strange words in a row are most likely one line, but each strange number is its own.
fn join_unknown_words(entries: Vec<Entry>) -> Vec<Entry> {
    let is_number = |entry: &Entry| entry.typed.parse::<f64>().is_ok();
    let is_strange_label = |entry: &Entry| {
        let is_label = |word: &str| {
            word.strip_suffix(':')
                .is_some_and(|it| it.chars().all(char::is_alphabetic))
        };
        !entry.is_known() && entry.typed.split(' ').all(is_label)
    };
    let mut joined: Vec<Entry> = Vec::new();
    for entry in entries {
        match joined.last_mut() {
            // What follows `TypeError:` is its message, even if it is the wrong one.
            // So is what follows a strange label, such as `caught:`, even if it is a right one.
            Some(last)
                if last.typed.ends_with("Error:") && !entry.is_known()
                    || is_strange_label(last) =>
            {
                last.typed.extend([" ", &entry.typed]);
                last.meaning = Meaning::Unknown;
                last.cost = 2 * tokens(&last.typed).len();
            }
            Some(last)
                if !(last.is_known()
                    || entry.is_known()
                    || is_number(last) && is_number(&entry)) =>
            {
                last.typed.extend([" ", &entry.typed]);
                last.meaning = Meaning::Unknown;
                last.cost += entry.cost;
            }
            _ => joined.push(entry),
        }
    }
    joined
}
