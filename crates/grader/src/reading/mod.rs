//! From what a person typed to the lines that they meant.
//!
//! The printed lines are known, so we match against them: exactly first, then more and more
//! forgivingly. Forgiveness never makes two different printed lines equal, never alters a
//! number and never changes an order.

mod blocks;
mod errors;
mod lists;
mod remarks;
mod short_forms;
mod slips;
mod split;
mod template;
mod times;
mod tokens;
mod vocabulary;

pub(crate) use template::{Samples, Template};
pub(crate) use tokens::is_blank;
pub(crate) use vocabulary::{LineId, Meaning, Vocabulary};

use crate::{GradeError, MAX_ANSWER_BYTES, MAX_ANSWER_LINES};
use blocks::{Blocks, blocks};
use split::{Separator, Spans};
use std::sync::{Arc, OnceLock};
use tokens::{Level, trim, uncoloured};

/// How many words and separators a prediction may have if it is all on one line.
const MAX_PIECES: usize = 4 * MAX_ANSWER_LINES;

/// Ways to say that a program prints nothing.
const NOTHING: [&str; 5] = [
    "nothing",
    "no output",
    "none",
    "empty",
    "nothing is printed",
];

/// A prediction, cut into lines and matched with those that the program can print.
#[derive(Clone)]
pub struct Prediction {
    pub(crate) entries: Vec<Entry>,
    pub(crate) reader: Arc<Reader>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub typed: String,
    pub meaning: Meaning,
    /// How much of it matched nothing. Of two readings, the cheaper is the likelier.
    cost: usize,
}

impl Entry {
    pub fn is_known(&self) -> bool {
        self.meaning.line().is_some()
    }
}

fn cost(entries: &[Entry]) -> usize {
    entries.iter().map(|entry| entry.cost).sum()
}

impl Prediction {
    /// The lines as they were typed, without bullets, numbers or separators.
    pub fn lines(&self) -> Vec<&str> {
        self.entries
            .iter()
            .map(|entry| trim(&entry.typed))
            .collect()
    }

    /// Whether the line at `index` stands for the printed line `text`.
    pub(crate) fn accepts(&self, index: usize, text: &str) -> bool {
        let Some(entry) = self.entries.get(index) else {
            return false;
        };
        let known = &self.reader.known;
        match known.printed(text) {
            Some(line) if known.is_timed(line) && known.fits_varying(line, &entry.typed) => true,
            None if known.fits_retimed(text, &entry.typed) => true,
            Some(line) if entry.is_known() => entry.meaning == Meaning::Line(line),
            Some(_) => false,
            None if entry.is_known() => entry.typed == text,
            None => {
                entry.typed == text || {
                    let form = Level::Punctuation.form(text);
                    !form.is_empty() && form == Level::Punctuation.form(&entry.typed)
                }
            }
        }
    }

    /// The line that `entry` stands for, unless its time could be another line's too.
    pub(crate) fn sole_meaning(&self, entry: &Entry) -> Option<LineId> {
        let line = entry.meaning.line();
        line.filter(|&line| !self.reader.known.is_timed(line))
    }

    /// Whether this is a prediction of `output`, which the program need not really print.
    pub(crate) fn is_of(&self, output: &[&str]) -> bool {
        let output: Vec<_> = output.iter().filter(|line| !is_blank(line)).collect();
        let line_by_line = output.len() == self.entries.len()
            && (output.iter().enumerate()).all(|(index, text)| self.accepts(index, text));
        if line_by_line || self.entries.iter().all(Entry::is_known) {
            return line_by_line;
        }
        // Without knowing its lines we may have cut it in the wrong places.
        let words = |lines: Vec<&str>| Level::Punctuation.form(&lines.join(" ").replace(',', " "));
        words(self.lines()) == words(output.into_iter().copied().collect())
    }

    pub(crate) fn is_usual(&self) -> bool {
        self.reader.is_usual(&self.entries)
    }
}

impl std::fmt::Debug for Prediction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.lines().fmt(formatter)
    }
}

/// Reads the predictions for one program.
pub(crate) struct Reader {
    pub known: Vocabulary,
    /// The lines of the usual run, blank ones aside.
    pub usual: Vec<LineId>,
    spans: [OnceLock<Spans>; Separator::ALL.len()],
    blocks: OnceLock<Blocks>,
}

impl Reader {
    /// `others` are lines that only another order prints.
    pub fn new<'a>(
        usual: impl Iterator<Item = (&'a str, Option<&'a Template>)>,
        others: &'a [String],
        code: &str,
    ) -> Arc<Self> {
        Self::with_others(usual, others.iter().map(|text| (text.as_str(), None)), code)
    }

    /// Like [`Self::new`], where the other lines may have varying parts too.
    pub fn with_others<'a>(
        usual: impl Iterator<Item = (&'a str, Option<&'a Template>)>,
        others: impl Iterator<Item = (&'a str, Option<&'a Template>)>,
        code: &str,
    ) -> Arc<Self> {
        let usual: Vec<_> = usual.filter(|(text, _)| !is_blank(text)).collect();
        let count = usual.len();
        let (known, mut usual) = Vocabulary::new(usual.into_iter().chain(others), code);
        usual.truncate(count);
        Arc::new(Self {
            known,
            usual,
            spans: Default::default(),
            blocks: OnceLock::new(),
        })
    }

    pub fn read(self: &Arc<Self>, text: &str) -> Result<Prediction, GradeError> {
        if text.len() > MAX_ANSWER_BYTES {
            return Err(GradeError::TooLarge);
        }
        // Output that was copied with its colours may be pasted back.
        let text = &*match self.known.has_colour {
            true => uncoloured(text),
            false => text.into(),
        };
        let lines = text
            .split(['\n', '\r'])
            .filter(|line| !trim(line).is_empty());
        let mut lines: Vec<&str> = lines.take(MAX_ANSWER_LINES + 1).collect();
        let pieces = text.bytes().filter(|byte| b",;| \t".contains(byte)).count();
        if lines.len() > MAX_ANSWER_LINES || (lines.len() == 1 && pieces > MAX_PIECES) {
            return Err(GradeError::TooLarge);
        }
        lines.retain(|line| !errors::is_stack_frame(line) || self.known.look_up(line).1 == 0);
        let mut entries = self.entries(&lines);
        self.fill_gaps(&mut entries);
        if !self.is_usual(&entries) {
            lines.retain(|line| !lists::is_frame(line) || self.known.look_up(line).1 == 0);
            entries = self.likeliest(&lines);
            if cost(&entries) > 0 && !self.is_usual(&entries) {
                let plain = remarks::without_remarks(&lines, &self.known);
                let plain: Vec<_> = plain.iter().map(String::as_str).collect();
                let reading = (plain != lines).then(|| self.likeliest(&plain));
                let is_better = |reading: &Vec<Entry>| self.rank(reading) < self.rank(&entries);
                entries = reading.filter(is_better).unwrap_or(entries);
            }
        }
        if entries.len() > MAX_ANSWER_LINES {
            return Err(GradeError::TooLarge);
        }
        Ok(Prediction {
            entries,
            reader: Arc::clone(self),
        })
    }

    /// Tries each way in which the list as a whole may have been dressed up.
    fn likeliest(&self, lines: &[&str]) -> Vec<Entry> {
        let mut undressed = vec![lines.to_vec()];
        if let [line] = lines {
            let words = Level::Punctuation.form(line.trim_matches(['(', ')', '<', '>', ' ']));
            if NOTHING.contains(&words.as_str()) && !self.entry(line).is_known() {
                return Vec::new();
            }
            undressed.extend(lists::without_heading(line).map(|rest| vec![rest]));
        }
        undressed.extend(lists::items(lines));
        let bracketed = undressed
            .iter()
            .filter_map(|lines| lists::inside_brackets(lines));
        let bracketed = Vec::from_iter(bracketed.filter(|inside| self.is_list(inside)));
        undressed.extend(bracketed);
        let spelt_out = undressed.iter().filter_map(|lines| self.spelt_out(lines));
        undressed.extend(Vec::from_iter(spelt_out));
        let unlinked = undressed.iter().flat_map(|lines| self.unlinked(lines));
        let unlinked: Vec<String> = unlinked.collect();
        undressed.extend(unlinked.iter().map(|line| vec![line.as_str()]));
        let mut readings = Vec::new();
        for mut lines in undressed {
            lines.retain(|line| !trim(line).is_empty());
            let whole = self.entries(&lines);
            let cut = (cost(&whole) > 0).then(|| self.cut_up(whole.clone()));
            readings.extend([whole].into_iter().chain(cut));
        }
        readings
            .iter_mut()
            .for_each(|entries| self.fill_gaps(entries));
        let best = readings
            .into_iter()
            .min_by_key(|entries| self.rank(entries));
        let best = best.unwrap_or_default();
        // One list for one printed line is a wrong value, not several wrong lines.
        let are_cut_alike = |typed: &str, line: &str, sign: char| {
            typed.contains(sign) && typed.matches(sign).count() == line.matches(sign).count()
        };
        let is_one_value = |typed: &str, line: LineId| {
            let (typed, line) = (trim(typed), &self.known.texts()[line]);
            typed.starts_with(['[', '{'])
                || match typed.contains(',') {
                    // Another order may print these very lines.
                    _ if best.iter().all(Entry::is_known) => false,
                    true => are_cut_alike(typed, line, ','),
                    false => are_cut_alike(typed, line, ' ') || !best.iter().any(Entry::is_known),
                }
        };
        match (lines, &self.usual[..]) {
            ([typed], &[line]) if is_one_value(typed, line) && !self.is_usual(&best) => {
                self.entries(lines)
            }
            _ => best,
        }
    }

    /// The likelier of two readings has the lower rank.
    fn rank(&self, entries: &[Entry]) -> (bool, usize) {
        (!self.is_usual(entries), cost(entries))
    }

    /// Whether what stood in brackets is a list of lines. `[ 'hare' ]` for `hare` is not: it
    /// takes the result of `race` for that of `all`.
    fn is_list(&self, inside: &[&str]) -> bool {
        let inside = inside.join(" ");
        !is_blank(&inside) && self.usual.len() > 1 && !self.is_one_line(&inside)
    }

    fn is_one_line(&self, typed: &str) -> bool {
        self.entry(typed).cost == 0
    }

    /// The lines of `132` or `1-3-2`, which have no separator to speak of.
    fn spelt_out<'a>(&self, lines: &[&'a str]) -> Option<Vec<&'a str>> {
        let [line] = lines else { return None };
        let line = trim(line)
            .trim_matches(['`', '"', '\''])
            .trim_end_matches('.');
        if self.usual.len() < 2 || line.len() > MAX_PIECES || self.is_one_line(line) {
            return None;
        }
        let is_character = |text: &String| trim(text).chars().count() == 1;
        if line.chars().all(char::is_alphanumeric) && self.known.texts().iter().all(is_character) {
            return Some(line.split_inclusive(|_| true).collect());
        }
        let items: Vec<_> = line.split(['-', '–', '>', '/']).collect();
        // A dash with nothing before it, or only a space, may be a minus sign.
        let is_tight = |item: &&str| !item.is_empty() && trim(item) == *item;
        let known = items.iter().filter(|item| self.is_one_line(item)).count();
        (items.iter().all(is_tight) && 2 * known > items.len()).then_some(items)
    }

    /// A list on one line, with a comma or a space for each `and` or `then` between its items.
    fn unlinked(&self, lines: &[&str]) -> Vec<String> {
        let [line] = lines else { return Vec::new() };
        let mut links = vec!["and", "then"];
        links.retain(|link| line.contains(&format!(" {link} ")) && !self.known.may_print(link));
        let with = |gap: &str| {
            let unlink = |line: String, link: &&str| line.replace(&format!(" {link} "), gap);
            links.iter().fold(line.to_string(), unlink)
        };
        match links.is_empty() {
            true => Vec::new(),
            false => vec![with(" , "), with(" ")],
        }
    }

    /// Splits the lines that hold several. In a list of lines, only a clean split will do.
    fn cut_up(&self, whole: Vec<Entry>) -> Vec<Entry> {
        if let [only] = &whole[..] {
            let mut entries = self
                .split(&only.typed, &Separator::ALL, &self.usual)
                .unwrap_or_default();
            // Cutting `3, 3, 3` explains no more of it, but it is still what was meant.
            if entries.len() > 1 && cost(&entries) == only.cost {
                entries[0].cost = entries[0].cost.saturating_sub(1);
            }
            return if entries.is_empty() { whole } else { entries };
        }
        let cut = |entry: Entry| {
            let parts =
                (!entry.is_known()).then(|| self.split(&entry.typed, Separator::SIGNS, &[]));
            let clean = parts.flatten().filter(|parts| cost(parts) == 0);
            clean.unwrap_or_else(|| vec![entry])
        };
        whole.into_iter().flat_map(cut).collect()
    }

    /// One entry for each line, where any line may have a marker of its own.
    fn entries(&self, lines: &[&str]) -> Vec<Entry> {
        let entry = |(line, place): (&&str, usize)| {
            let plain = self.entry(line);
            let numbered = lists::numbered(line, false).filter(|&(number, _)| number == place);
            let item = numbered
                .map(|(_, item)| item)
                .or(lists::without_bullet(line));
            let item = item.filter(|_| plain.cost > 0).map(|item| self.entry(item));
            item.filter(|item| item.cost == 0).unwrap_or(plain)
        };
        let entries = lines.iter().zip(1..).map(entry);
        entries.flat_map(|entry| self.unfolded(entry)).collect()
    }

    /// Node prints a long object over several lines, which nobody can be asked to foresee.
    fn unfolded(&self, entry: Entry) -> Vec<Entry> {
        let texts = self.known.texts();
        let block = (!entry.is_known()).then(|| {
            let blocks = self.blocks.get_or_init(|| blocks(&self.usual, texts));
            blocks.get(&Level::Punctuation.form(&entry.typed))
        });
        match block.flatten() {
            Some(Some(lines)) => lines.iter().map(|&line| self.entry(&texts[line])).collect(),
            _ => vec![entry],
        }
    }

    fn entry(&self, typed: &str) -> Entry {
        let read = |typed: &str| {
            let (meaning, cost) = self.known.look_up(typed);
            Entry {
                typed: typed.into(),
                meaning,
                cost,
            }
        };
        let whole = read(typed);
        let shorter = trim(typed)
            .strip_suffix([',', ';'])
            .filter(|_| whole.cost > 0);
        shorter.map(read).filter(Entry::is_known).unwrap_or(whole)
    }

    /// What stands in a line's varying part may happen to make it look like another line.
    fn fill_gaps(&self, entries: &mut [Entry]) {
        let fits = |(entry, &line): (&Entry, &LineId)| {
            entry.meaning == Meaning::Line(line) || self.known.fits_varying(line, &entry.typed)
        };
        if entries.len() == self.usual.len() && entries.iter().zip(&self.usual).all(fits) {
            for (entry, &line) in entries.iter_mut().zip(&self.usual) {
                entry.meaning = Meaning::Line(line);
            }
        }
    }

    fn is_usual(&self, entries: &[Entry]) -> bool {
        let usual = self.usual.iter().map(|&line| Meaning::Line(line));
        entries.iter().map(|entry| entry.meaning).eq(usual)
    }

    fn spans(&self, separator: Separator) -> &Spans {
        self.spans[separator as usize].get_or_init(|| separator.spans(self.known.texts()))
    }
}
