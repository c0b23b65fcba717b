//! Lines with a part that differs between real runs. A length of time, as in `took 1003 ms`,
//! must be one that a real run could print. Any value may stand for a date or a random one.

use super::LineId;
use super::times::{self, Elapsed, MAX_TIME_WORDS, Reading, words};
use super::tokens::is_among;
use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};

mod learning;

pub(crate) use learning::Samples;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Slot {
    Word(String),
    Time(Elapsed),
}

/// What is known of a line's words.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Template {
    /// Between two of these is a gap, where the line varies.
    runs: Vec<Vec<Slot>>,
    /// Whether a gap may hold a word that [`says_no_value`], since some run prints one there.
    may_lack_value: bool,
}

/// Whether `word` says that a value is missing or not yet there. To expect that is a mistake
/// about order, and no guess at the value.
fn says_no_value(word: &str) -> bool {
    is_among("undefined null nan promise pending", word) || word.ends_with("error")
}

/// How some words fit a template.
#[derive(Default)]
struct Fit {
    /// How many of them fall between its runs.
    absorbed: usize,
    /// What stands for each of its times.
    readings: Vec<Reading>,
}

impl Template {
    /// A line in which anything may stand between `before` and `after`.
    pub fn around(before: &str, after: &str) -> Self {
        let run = |text| words(text).into_iter().map(Slot::Word).collect();
        Self {
            runs: vec![run(before), run(after)],
            may_lack_value: true,
        }
    }

    /// For a line whose numbers may be times, rounded so far that every run prints the same.
    /// They may still be written in other ways.
    pub fn rounded(text: &str) -> Option<Self> {
        let words = words(text);
        let has_time = words.iter().any(|word| times::number(word).is_some());
        has_time.then(|| Self {
            runs: vec![words.into_iter().map(Slot::Word).collect()],
            may_lack_value: false,
        })
    }

    /// Whether no part of the line varies.
    pub fn is_fixed(&self) -> bool {
        self.runs.len() == 1 && !self.is_timed()
    }

    pub fn is_timed(&self) -> bool {
        self.times().next().is_some()
    }

    /// Whether `text` is this line, with times that a real run could print.
    pub fn fits(&self, text: &str) -> bool {
        self.closeness(&words(text)).is_some()
    }

    /// Whether `text` is this line, with any times at all.
    pub fn has_shape_of(&self, text: &str) -> bool {
        self.fit(&words(text)).is_some()
    }

    /// The template of `text`, if that is this line with other times.
    pub fn retimed(&self, text: &str) -> Option<Self> {
        let fit = self.fit(&words(text)).filter(|_| self.is_timed())?;
        let mut readings = fit.readings.into_iter();
        let mut moved = self.clone();
        for slot in moved.runs.iter_mut().flatten() {
            if let Slot::Time(time) = slot {
                *time = time.moved_to(readings.next()?);
            }
        }
        Some(moved)
    }

    fn times(&self) -> impl Iterator<Item = Elapsed> {
        self.runs.iter().flatten().filter_map(|slot| match slot {
            Slot::Time(time) => Some(*time),
            Slot::Word(_) => None,
        })
    }

    fn words(&self) -> impl Iterator<Item = &String> {
        self.runs.iter().flatten().filter_map(|slot| match slot {
            Slot::Word(word) => Some(word),
            Slot::Time(_) => None,
        })
    }

    /// How many of `words` fall in the gaps and how far their times are out, if they fit.
    fn closeness(&self, words: &[String]) -> Option<(usize, f64)> {
        let fit = self.fit(words)?;
        let pairs = self.times().zip(fit.readings);
        let distance: Option<f64> = pairs.map(|(time, reading)| time.distance(reading)).sum();
        Some((fit.absorbed, distance?))
    }

    fn fit(&self, mut words: &[String]) -> Option<Fit> {
        let mut fit = Fit::default();
        for (index, run) in self.runs.iter().enumerate() {
            let is_last = index + 1 == self.runs.len();
            let mut starts = match (index, is_last) {
                (0, _) => 0..=0,
                (_, true) => words.len().saturating_sub(run.len() * MAX_TIME_WORDS)..=words.len(),
                _ => 0..=words.len(),
            };
            let (start, readings, rest) = starts.find_map(|start| {
                let (readings, rest) = read_run(run, &words[start..])?;
                (!is_last || rest.is_empty()).then_some((start, readings, rest))
            })?;
            if !self.may_lack_value && words[..start].iter().any(|word| says_no_value(word)) {
                return None;
            }
            fit.absorbed += start;
            fit.readings.extend(readings);
            words = rest;
        }
        Some(fit)
    }
}

/// The times in `run` and the words that are left after it, if `words` start with it.
fn read_run<'a>(run: &[Slot], mut words: &'a [String]) -> Option<(Vec<Reading>, &'a [String])> {
    let mut readings = Vec::new();
    for (index, slot) in run.iter().enumerate() {
        let length = match slot {
            Slot::Word(word) => (words.first() == Some(word)).then_some(1)?,
            Slot::Time(_) => {
                // In `[ 100, 200 ]` the comma is the line's own, and in `2,000` it is not.
                let leaves_next = |(_, length): &(Reading, usize)| match run.get(index + 1) {
                    Some(Slot::Word(next)) => words.get(*length) == Some(next),
                    _ => false,
                };
                let prefixes = Reading::prefixes(words);
                let reading = prefixes.iter().copied().find(leaves_next);
                let (reading, length) = reading.or(prefixes.last().copied())?;
                readings.push(reading);
                length
            }
        };
        words = &words[length..];
    }
    Some((readings, words))
}

#[derive(Default)]
pub(super) struct Templates {
    by_line: HashMap<LineId, Template>,
    /// Each line is filed under its rarest word, so that a look-up tries few templates.
    /// On a shelf, lines stand in the order of their first time.
    by_word: HashMap<String, Vec<(f64, LineId)>>,
}

/// Where a line without a time stands on its shelf.
const UNTIMED: f64 = f64::NEG_INFINITY;

/// A long shelf is searched only this far to each side of a number that was typed.
const MAX_NEIGHBOURS: usize = 16;

impl Templates {
    pub fn new(templates: HashMap<Template, LineId>) -> Self {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for word in templates.keys().flat_map(Template::words) {
            *counts.entry(word.clone()).or_default() += 1;
        }
        let mut filed = Self::default();
        for (template, line) in templates {
            let rarest = template.words().min_by_key(|&word| counts[word]);
            let shelf = filed.by_word.entry(rarest.cloned().unwrap_or_default());
            let time = template.times().next().map_or(UNTIMED, |time| time.usual);
            shelf.or_default().push((time, line));
            filed.by_line.insert(line, template);
        }
        for shelf in filed.by_word.values_mut() {
            shelf.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        }
        filed
    }

    pub fn of(&self, line: LineId) -> Option<&Template> {
        self.by_line.get(&line)
    }

    /// The line that fits `text` most closely, and how many words its gaps take.
    pub fn find(&self, text: &str) -> Option<(LineId, usize)> {
        let fits = |words: &[String], line| Some((self.of(line)?.closeness(words)?, line));
        let (words, candidates) = self.candidates(text);
        let fits = candidates.into_iter().filter_map(|line| fits(&words, line));
        let best = fits.min_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal));
        best.map(|((absorbed, _), line)| (line, absorbed))
    }

    /// The template of `text`, if that is a known line with other times.
    pub fn retimed(&self, text: &str) -> Option<Template> {
        let (_, candidates) = self.candidates(text);
        let mut templates = candidates.into_iter().filter_map(|line| self.of(line));
        templates.find_map(|template| template.retimed(text))
    }

    /// The words of `text`, and the lines that are worth trying for it.
    fn candidates(&self, text: &str) -> (Vec<String>, BTreeSet<LineId>) {
        if self.by_line.is_empty() {
            return Default::default();
        }
        let words = words(text);
        let labels: BTreeSet<&str> = words.iter().map(String::as_str).chain([""]).collect();
        let mut lines = BTreeSet::new();
        for shelf in labels.iter().filter_map(|&label| self.by_word.get(label)) {
            let (untimed, timed) = shelf.split_at(shelf.partition_point(|it| it.0 == UNTIMED));
            lines.extend(untimed.iter().map(|&(_, line)| line));
            let numbers = words.iter().filter_map(|word| times::number(word));
            for number in numbers.flat_map(|number| [number, number * 1e3, number / 1e3]) {
                let place = timed.partition_point(|&(time, _)| time < number);
                let near = timed[place.saturating_sub(MAX_NEIGHBOURS)..].iter();
                lines.extend(near.take(2 * MAX_NEIGHBOURS).map(|&(_, line)| line));
            }
        }
        (words, lines)
    }
}
