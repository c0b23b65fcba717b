//! How likely it is that someone who expects one output writes down another.

use similar::{Algorithm, ChangeTag};
use std::collections::{HashMap, HashSet};

/// In a longer output than this, a belief has to fit exactly.
pub const MAX_LINES: usize = 60;

/// The chance of writing down just what one expects.
pub const NO_SLIP: f64 = 0.85;

/// The chance of each kind of slip, somewhere in an answer.
const MOVED: f64 = 0.05;
const DROPPED: f64 = 0.04;
const CHANGED: f64 = 0.04;
const ADDED: f64 = 0.02;

/// How many different wrong lines someone might write in one place.
const WRONG_LINES: f64 = 5.0;

/// The chance that an answer is a guess, with its lines in any order, by how many it has.
/// People work a short program out, and give up on a long one.
const GUESSED: [f64; 7] = [0.03, 0.03, 0.03, 0.05, 0.16, 0.5, 0.7];

/// A line, and how many like it came before.
type Occurrence<'a> = (&'a str, usize);

/// The edits that turn one output into another.
pub struct Slips {
    pub count: usize,
    /// The chance of making just these.
    pub chance: f64,
    /// The same, leaving the order of the lines aside.
    chance_of_lines: f64,
}

impl Slips {
    pub fn between(expected: &[String], typed: &[String]) -> Self {
        let places = expected.len().max(1) as f64;
        let (mut missing, mut extra) = (Vec::new(), Vec::new());
        for step in similar::capture_diff_slices(Algorithm::Myers, expected, typed) {
            for change in step.iter_changes(expected, typed) {
                match change.tag() {
                    ChangeTag::Delete => missing.extend(change.old_index()),
                    ChangeTag::Insert => extra.extend(change.new_index()),
                    ChangeTag::Equal => {}
                }
            }
        }
        let mut moves = Vec::new();
        missing.retain(|&from| {
            let found = extra.iter().position(|&to| typed[to] == expected[from]);
            moves.extend(found.map(|at| extra.remove(at).abs_diff(from).max(1) as f64));
            found.is_none()
        });
        let changed = missing.len().min(extra.len());
        let (dropped, added) = (missing.len() - changed, extra.len() - changed);
        let each = |chance: f64, times: usize| (chance / places).powi(times as i32);
        let chance_of_lines = each(CHANGED / WRONG_LINES, changed)
            * each(DROPPED, dropped)
            * each(ADDED / WRONG_LINES, added);
        // Neighbours are swapped far more often than a line strays a long way.
        let of_move = |distance: &f64| MOVED / places / distance.powi(2);
        Self {
            count: moves.len() + changed + dropped + added,
            chance: NO_SLIP * chance_of_lines * moves.iter().map(of_move).product::<f64>(),
            chance_of_lines,
        }
    }

    /// The chance of arriving at the `length` typed lines by guessing their order.
    pub fn chance_by_guessing(&self, length: usize) -> f64 {
        let orders: f64 = (1..=length).map(|it| it as f64).product();
        GUESSED[length.min(GUESSED.len() - 1)] * self.chance_of_lines / orders
    }
}

/// One way in which an output differs from the true one.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Departure {
    /// It lacks the true line at this index.
    Missing(usize),
    Extra(String),
    /// It has the true lines at these indexes the wrong way round.
    Swapped(usize, usize),
}

pub fn departures(truth: &[String], other: &[String]) -> HashSet<Departure> {
    let true_places: HashMap<_, _> = occurrences(truth).zip(0..).collect();
    let (mut found, mut places) = (HashSet::new(), Vec::new());
    for line in occurrences(other) {
        let Some(&place) = true_places.get(&line) else {
            found.insert(Departure::Extra(line.0.into()));
            continue;
        };
        let ahead = places.iter().filter(|&&earlier| earlier > place);
        found.extend(ahead.map(|&earlier| Departure::Swapped(place, earlier)));
        places.push(place);
    }
    let missing = (0..truth.len()).filter(|place| !places.contains(place));
    found.extend(missing.map(Departure::Missing));
    found
}

fn occurrences(lines: &[String]) -> impl Iterator<Item = Occurrence<'_>> {
    lines.iter().enumerate().map(|(index, line)| {
        let before = lines[..index].iter().filter(|it| *it == line);
        (line.as_str(), before.count())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_abcde(typed: &str) -> Slips {
        let lines = |text: &str| Vec::from_iter(text.chars().map(String::from));
        Slips::between(&lines("abcde"), &lines(typed))
    }

    #[test]
    fn moving_dropping_changing_or_adding_a_line_is_one_slip() {
        for typed in ["bacde", "bcdea", "abde", "abxde", "abcdex", "abbcde"] {
            assert_eq!(from_abcde(typed).count, 1, "{typed}");
        }
        assert_eq!(from_abcde("abcde").count, 0);
        assert_eq!(from_abcde("bacd").count, 2);
    }

    #[test]
    fn a_short_move_is_likelier_than_a_long_one() {
        assert!(from_abcde("bacde").chance > from_abcde("bcdea").chance);
    }
}
