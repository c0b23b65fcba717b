//! Lines with a part that differs between real runs, such as `took 1003 ms`.

use super::LineId;
use super::tokens::Level;
use similar::{Algorithm, DiffOp};
use std::collections::HashMap;

/// Past this many tokens, only the two ends of a varying line are kept as fixed.
const MOST_TO_DIFF: usize = 200;

/// The runs of tokens that stay the same. Anything may stand between two runs.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Template(Vec<Vec<String>>);

fn words(text: &str) -> Vec<String> {
    let form = Level::Punctuation.form(text);
    form.split_whitespace().map(String::from).collect()
}

impl Template {
    /// What `usual` has in common with the `others` that were printed in its place.
    pub fn new<'a>(usual: &str, others: impl IntoIterator<Item = &'a str>) -> Self {
        let usual = words(usual);
        let mut varies = vec![false; usual.len()];
        let mut gap_before = vec![false; usual.len() + 1];
        for other in others {
            for changed in changes(&usual, &words(other)) {
                gap_before[changed.start] = true;
                varies[changed].fill(true);
            }
        }
        spread_over_dates(&usual, &mut varies);
        let mut runs = vec![Vec::new()];
        for (index, word) in usual.into_iter().map(Some).chain([None]).enumerate() {
            if gap_before[index] {
                // The signs inside a date or a time belong to the one gap.
                let has_word = |word: &String| word.contains(char::is_alphanumeric);
                if runs.len() > 1 && !runs[runs.len() - 1].iter().any(has_word) {
                    runs.pop();
                }
                runs.push(Vec::new());
            }
            let last = runs.len() - 1;
            runs[last].extend(word.filter(|_| !varies[index]));
        }
        Self(runs)
    }

    /// A line in which anything may stand between `before` and `after`.
    pub fn around(before: &str, after: &str) -> Self {
        Self(vec![words(before), words(after)])
    }

    pub fn fits(&self, text: &str) -> bool {
        self.absorbs(&words(text)).is_some()
    }

    /// How many of `words` fall in the gaps, if they fit at all.
    fn absorbs(&self, words: &[String]) -> Option<usize> {
        let (first, runs) = self.0.split_first()?;
        let mut rest = words.strip_prefix(first.as_slice())?;
        let Some((last, middle)) = runs.split_last() else {
            return rest.is_empty().then_some(0);
        };
        rest = rest.strip_suffix(last.as_slice())?;
        for run in middle {
            let start = rest.windows(run.len()).position(|window| window == run)?;
            rest = &rest[start + run.len()..];
        }
        Some(words.len() - self.0.iter().map(Vec::len).sum::<usize>())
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
fn changes(usual: &[String], other: &[String]) -> Vec<std::ops::Range<usize>> {
    if usual.len() == other.len() {
        let differing = (0..usual.len()).filter(|&index| usual[index] != other[index]);
        return differing.map(|index| index..index + 1).collect();
    }
    if usual.len().max(other.len()) > MOST_TO_DIFF {
        let same = |(one, two): &(&String, &String)| one == two;
        let head = usual.iter().zip(other).take_while(same).count();
        let backwards = usual[head..].iter().rev().zip(other[head..].iter().rev());
        let middle = head..usual.len() - backwards.take_while(same).count();
        return vec![middle];
    }
    let edits = similar::capture_diff_slices(Algorithm::Myers, usual, other);
    let edits = edits
        .iter()
        .filter(|edit| !matches!(edit, DiffOp::Equal { .. }));
    edits.map(DiffOp::old_range).collect()
}

#[derive(Default)]
pub(super) struct Templates {
    by_line: HashMap<LineId, Template>,
    /// Each line is filed under its rarest word, so that a look-up tries few templates.
    by_word: HashMap<String, Vec<LineId>>,
}

impl Templates {
    pub fn new(templates: HashMap<Template, LineId>) -> Self {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for word in templates.keys().flat_map(|template| template.0.concat()) {
            *counts.entry(word).or_default() += 1;
        }
        let mut filed = Self::default();
        for (template, line) in templates {
            let rarest = template.0.iter().flatten().min_by_key(|&word| counts[word]);
            let shelf = filed.by_word.entry(rarest.cloned().unwrap_or_default());
            shelf.or_default().push(line);
            filed.by_line.insert(line, template);
        }
        filed
    }

    pub fn of(&self, line: LineId) -> Option<&Template> {
        self.by_line.get(&line)
    }

    /// The line that fits `text` most closely, and how many words its gaps take.
    pub fn find(&self, text: &str) -> Option<(LineId, usize)> {
        if self.by_line.is_empty() {
            return None;
        }
        let words = words(text);
        let mut labels: Vec<&str> = words.iter().map(String::as_str).chain([""]).collect();
        labels.sort_unstable();
        labels.dedup();
        let candidates = labels.iter().filter_map(|&label| self.by_word.get(label));
        let fits = candidates
            .flatten()
            .filter_map(|&line| Some((self.of(line)?.absorbs(&words)?, line)));
        fits.min().map(|(absorbed, line)| (line, absorbed))
    }
}
