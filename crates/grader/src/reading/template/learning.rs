//! Works out a line's template from what other runs printed in its place.

use super::{Slot, Template, says_no_value};
use crate::reading::times::{self, Elapsed, NOISE, Reading, words};
use similar::{Algorithm, DiffOp};
use std::collections::BTreeSet;
use std::ops::Range;

/// Past this many tokens, only the two ends of a varying line are kept as fixed.
const MAX_TO_DIFF: usize = 200;

/// What other runs printed in place of one line.
#[derive(Default)]
pub(crate) struct Samples {
    /// Under any other clock or seed.
    pub varied: BTreeSet<String>,
    /// By runs whose clocks are skewed alike, but whose dates and random numbers differ.
    /// Only a length of time is the same in all of these and yet not the usual value.
    pub skewed_alike: BTreeSet<String>,
    /// On a slow machine.
    pub slow: Option<String>,
}

/// Another run's line, set against the usual one.
struct Aligned {
    words: Vec<String>,
    /// Each stretch of the usual words that it changes, and what stands there instead.
    changes: Vec<(Range<usize>, Range<usize>)>,
}

impl Template {
    /// `None` if the samples show nothing that varies.
    pub fn learn(usual: &str, samples: &Samples) -> Option<Self> {
        let usual = words(usual);
        let align = |text: &String| Aligned::new(&usual, words(text));
        let mut varies = vec![false; usual.len()];
        let mut gap_before = vec![false; usual.len() + 1];
        let varied: Vec<_> = samples.varied.iter().map(align).collect();
        for (changed, _) in varied.iter().flat_map(|line| line.changes.clone()) {
            gap_before[changed.start] = true;
            varies[changed].fill(true);
        }
        let skewed: Vec<_> = samples.skewed_alike.iter().map(align).collect();
        let slow = samples.slow.as_ref().map(align);
        let mut slots: Vec<_> = usual.iter().cloned().map(Slot::Word).map(Some).collect();
        for index in 0..usual.len() {
            let Some(reading) = reading_at(&usual, index) else {
                continue;
            };
            if let Some(time) = elapsed(reading, index, &varied, &skewed, slow.as_ref()) {
                let span = index..index + 1 + usize::from(reading.unit.is_some());
                varies[span.clone()].fill(false);
                gap_before[span.clone()].fill(false);
                slots[span].fill(None);
                slots[index] = Some(Slot::Time(time));
            }
        }
        spread_over_dates(&usual, &mut varies);
        let mut runs = vec![Vec::new()];
        for (index, slot) in slots.into_iter().chain([None]).enumerate() {
            if gap_before[index] {
                // The signs inside a date or a time belong to the one gap.
                let is_sign = |slot: &Slot| match slot {
                    Slot::Word(word) => !word.contains(char::is_alphanumeric),
                    Slot::Time(_) => false,
                };
                if runs.len() > 1 && runs[runs.len() - 1].iter().all(is_sign) {
                    runs.pop();
                }
                runs.push(Vec::new());
            }
            let last = runs.len() - 1;
            runs[last].extend(slot.filter(|_| !varies[index]));
        }
        let may_lack_value = varied.iter().any(|line| line.changes_no_value(&usual));
        Some(Self {
            runs,
            may_lack_value,
        })
        .filter(|template| !template.is_fixed())
    }
}

/// The printed number at `index`, with the unit that follows it.
fn reading_at(words: &[String], index: usize) -> Option<Reading> {
    let value = times::number(words.get(index)?)?;
    let unit = words.get(index + 1).and_then(|word| times::unit_of(word));
    Some(Reading::exactly(value, unit))
}

/// The number at `index` as a length of time, if it behaves like one: it moves with a
/// clock that runs late, and with nothing else.
fn elapsed(
    usual: Reading,
    index: usize,
    varied: &[Aligned],
    skewed: &[Aligned],
    slow: Option<&Aligned>,
) -> Option<Elapsed> {
    let value =
        |line: &Aligned| Some(reading_at(&line.words, line.place(index)?)?.in_unit(usual.unit));
    let slow = slow.and_then(value).unwrap_or(usual.value);
    if varied.iter().all(|line| value(line) == Some(usual.value)) {
        return (slow > usual.value).then(|| Elapsed::new(usual, usual.value, slow));
    }
    let values: Vec<f64> = skewed.iter().map(value).collect::<Option<_>>()?;
    let &first = values.first()?;
    let is_steady = values.iter().all(|value| (value - first).abs() < NOISE);
    // A count of the turns of a waiting loop falls too, but it rises where the loop is faster.
    let ever_rises = varied.iter().filter_map(value).any(|it| it > usual.value);
    let is_halfway = |value: f64| value < usual.value && value > (usual.value + first) / 2.0;
    let counts_down = !ever_rises && varied.iter().filter_map(value).any(is_halfway);
    let latest = if counts_down {
        slow.min(first)
    } else {
        slow.max(first)
    };
    (is_steady && (first > usual.value || counts_down)).then(|| Elapsed::new(usual, first, latest))
}

impl Aligned {
    fn new(usual: &[String], words: Vec<String>) -> Self {
        let changes = changes(usual, &words);
        Self { words, changes }
    }

    /// Whether it puts in or takes out a word that [`says_no_value`].
    fn changes_no_value(&self, usual: &[String]) -> bool {
        self.changes.iter().any(|(old, new)| {
            let mut changed = usual[old.clone()].iter().chain(&self.words[new.clone()]);
            changed.any(|word| says_no_value(word))
        })
    }

    /// Where the usual word at `index`, or what replaces it, stands in this line.
    fn place(&self, index: usize) -> Option<usize> {
        let passed = self.changes.partition_point(|(old, _)| old.start <= index);
        match self.changes[..passed].last() {
            None => Some(index),
            Some((old, new)) if index >= old.end => Some(index - old.end + new.end),
            Some((old, new)) => (old.len() == new.len()).then(|| index - old.start + new.start),
        }
    }
}

/// The letters in `2027-01-01T12:00:00Z` and the zone after `GMT` go with their date.
fn spread_over_dates(words: &[String], varies: &mut [bool]) {
    for index in 2..words.len() {
        let rest = &words[index..];
        let length = match rest[0].as_str() {
            "t" | "z" => 1,
            "gmt" => {
                rest.iter()
                    .take(9)
                    .position(|word| word == ")")
                    .unwrap_or(0)
                    + 1
            }
            _ => 0,
        };
        if varies[index - 1] && (varies[index - 2] || words[index - 2] == "-") {
            varies[index..index + length].fill(true);
        }
    }
}

/// The stretches of `usual` that `other` replaces, drops or adds something at.
fn changes(usual: &[String], other: &[String]) -> Vec<(Range<usize>, Range<usize>)> {
    if usual.len() == other.len() {
        let differing = (0..usual.len()).filter(|&index| usual[index] != other[index]);
        return differing.map(|at| (at..at + 1, at..at + 1)).collect();
    }
    if usual.len().max(other.len()) > MAX_TO_DIFF {
        let same = |(one, two): &(&String, &String)| one == two;
        let head = usual.iter().zip(other).take_while(same).count();
        let backwards = usual[head..].iter().rev().zip(other[head..].iter().rev());
        let tail = backwards.take_while(same).count();
        return vec![(head..usual.len() - tail, head..other.len() - tail)];
    }
    let edits = similar::capture_diff_slices(Algorithm::Myers, usual, other);
    let edits = edits
        .iter()
        .filter(|edit| !matches!(edit, DiffOp::Equal { .. }));
    edits
        .map(|edit| (edit.old_range(), edit.new_range()))
        .collect()
}
