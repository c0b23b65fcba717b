//! Replays one program under each belief.

use super::observer::observers;
use super::{BELIEFS, Belief};
use crate::Key;
use engine::pool::share_out;
use engine::{Detail, Options, Run, rules};
use std::sync::OnceLock;

/// A replay that takes this many times the true run's steps, and then some, has hung.
const STEP_FACTOR: u64 = 3;
const SPARE_STEPS: u64 = 30_000;

/// A survey costs about three replays, and spares more than half of them.
const MIN_REPLAYS_TO_SURVEY: usize = 5;

/// An error of one of these kinds comes from the language itself.
const LANGUAGE_ERRORS: [&str; 4] = ["TypeError", "ReferenceError", "RangeError", "SyntaxError"];

/// What somebody who holds a belief expects a program to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Believer {
    pub belief: &'static Belief,
    pub lines: Vec<String>,
}

/// The outputs that differ from the usual one, in the order of [`BELIEFS`]. Each is worked
/// out when first needed.
pub(crate) struct Believers {
    outputs: Vec<OnceLock<Option<Believer>>>,
    touched: OnceLock<Touched>,
}

struct Touched {
    /// The indexes of the beliefs that could make a difference to the program.
    indexes: Vec<usize>,
    series: Option<rules::Series>,
}

impl Default for Believers {
    fn default() -> Self {
        Self {
            outputs: BELIEFS.iter().map(|_| OnceLock::new()).collect(),
            touched: OnceLock::new(),
        }
    }
}

impl Believers {
    pub fn one(&self, key: &Key, belief: &Belief) -> Option<&Believer> {
        let index = BELIEFS.iter().position(|other| other == belief)?;
        self.at(key, index)
    }

    /// Those of `beliefs` that lead to another output, in the order of [`BELIEFS`].
    pub fn among(&self, key: &Key, beliefs: &[&Belief]) -> impl Iterator<Item = &Believer> {
        let is_wanted = |&index: &usize| {
            beliefs.contains(&&BELIEFS[index]) && BELIEFS[index].may_apply_to(key.program())
        };
        let mut indexes = Vec::from_iter((0..BELIEFS.len()).filter(is_wanted));
        if indexes.len() >= MIN_REPLAYS_TO_SURVEY {
            indexes.retain(|index| self.touched(key).contains(index));
        }
        self.at_each(key, indexes)
    }

    /// Together the replays get about the budget of one run. So for a program that takes
    /// seconds, only the commonest beliefs are tried.
    pub fn all(&self, key: &Key) -> impl Iterator<Item = &Believer> {
        let affordable = key.options().max_steps / key.usual().steps.max(1);
        let touched = self.touched(key).iter().copied();
        self.at_each(key, touched.take(affordable as usize).collect())
    }

    fn touched(&self, key: &Key) -> &[usize] {
        &self.touched.get_or_init(|| touched(key)).indexes
    }

    fn at_each<'a>(
        &'a self,
        key: &Key,
        indexes: Vec<usize>,
    ) -> impl Iterator<Item = &'a Believer> + use<'a> {
        let missing = indexes
            .iter()
            .filter(|&&index| self.outputs[index].get().is_none());
        share_out(&Vec::from_iter(missing), |&&index| {
            self.at(key, index);
        });
        (indexes.into_iter()).filter_map(|index| self.outputs[index].get()?.as_ref())
    }

    fn at(&self, key: &Key, index: usize) -> Option<&Believer> {
        let belief = &BELIEFS[index];
        let work_out = || replay(key, &[belief]).map(|lines| Believer { belief, lines });
        self.outputs[index].get_or_init(work_out).as_ref()
    }
}

/// The beliefs whose rule the true run touches. Any other would give the usual output.
pub fn touched_beliefs(key: &Key) -> Vec<&'static Belief> {
    touched(key)
        .indexes
        .into_iter()
        .map(|index| &BELIEFS[index])
        .collect()
}

fn touched(key: &Key) -> Touched {
    let may_apply = |&index: &usize| BELIEFS[index].may_apply_to(key.program());
    let indexes: Vec<_> = (0..BELIEFS.len()).filter(may_apply).collect();
    let rules: Vec<_> = indexes.iter().map(|&index| BELIEFS[index].rules).collect();
    let touched = rules::touched(
        key.program(),
        &replay_options(key),
        key.usual(),
        observers(key.program()),
        &rules,
    );
    let pairs = indexes.into_iter().zip(touched.candidates);
    let indexes = pairs.filter_map(|(index, is_touched)| is_touched.then_some(index));
    Touched {
        indexes: indexes.collect(),
        series: touched.series,
    }
}

fn replay_options(key: &Key) -> Options {
    Options {
        max_steps: key.usual().steps.saturating_mul(STEP_FACTOR) + SPARE_STEPS,
        plan: Vec::new(),
        detail: Detail::Plain,
        expect: None,
        ..key.options().clone()
    }
}

/// What somebody who holds all of `beliefs` at once expects the key's program to print.
///
/// `None` if that is the usual output, or if the program hangs or breaks under those rules.
pub fn replay(key: &Key, beliefs: &[&Belief]) -> Option<Vec<String>> {
    if !beliefs
        .iter()
        .all(|belief| belief.may_apply_to(key.program()))
    {
        return None;
    }
    let usual = key.usual();
    let options = Options {
        rules: beliefs.iter().map(|belief| belief.rules).collect(),
        series: key.believers.touched.get().and_then(|it| it.series),
        ..replay_options(key)
    };
    let run = engine::run(key.program(), &options);
    let true_errors: Vec<_> = errors(usual).collect();
    // A believer may expect one of the program's own errors to go uncaught, but would hardly
    // predict a new error from the language.
    let is_new_fault = |error: String| {
        !true_errors.contains(&error) && LANGUAGE_ERRORS.iter().any(|kind| error.contains(kind))
    };
    let breaks = run.stop.is_some() || errors(&run).any(is_new_fault);
    let differs = !breaks && run.texts() != usual.texts();
    differs.then(|| run.lines.into_iter().map(|line| line.text).collect())
}

/// The uncaught errors. A believer may expect one in another place than a promise.
fn errors(run: &Run) -> impl Iterator<Item = String> {
    let lines = run.uncaught.iter().map(|&index| &run.lines[index].text);
    lines.map(|text| text.replacen(" (in promise)", "", 1))
}
