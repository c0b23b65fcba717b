//! The evidence in an answer: how near it is to what each believer expects.

use super::{Key, visible};
use crate::Prediction;
use crate::beliefs::{self, BELIEFS, Belief, Believer};
use crate::evidence::slips::{self, Departure, Slips};
use crate::evidence::{Account, Evidence, Profile};
use crate::reading::{Reader, is_blank};
use engine::Run;

use std::collections::HashSet;
use std::sync::Arc;

/// With more slips than this on top, a belief is no account of an answer.
const MAX_SLIPS: usize = 2;

/// How many pairs of beliefs are replayed for one answer.
const MAX_PAIRS: usize = 6;

/// A program gets pairs only if this many runs of it fit in its budget.
const MIN_RUNS_FOR_PAIRS: u64 = 100;

/// A wrong answer, and the true output that is nearest to it.
pub(super) struct Answer<'a> {
    pub text: &'a str,
    pub prediction: &'a Prediction,
    pub nearest: &'a Run,
}

/// An answer beside what somebody expects. Lines that mean the same are spelt the same.
struct Comparison {
    is_exact: bool,
    expected: Vec<String>,
    typed: Vec<String>,
}

/// A belief that accounts for some of the ways in which an answer is wrong.
struct Suspect {
    belief: &'static Belief,
    explains: HashSet<Departure>,
    /// How many more ways a believer would go wrong in.
    overshoots: usize,
    /// How many lines a believer gets right before the first mistake.
    right_for: usize,
}

impl Key {
    /// Says that the program is asked in this lesson, which makes its beliefs likelier.
    pub fn in_lesson(mut self, lesson: Option<&str>) -> Self {
        self.lesson = lesson.map(Into::into);
        self
    }

    /// The wrong answer of each belief that leads to one, the likeliest belief first.
    /// Several may give the same answer.
    pub fn believers(&self) -> Vec<&Believer> {
        let all = self.believers.all(self);
        let mut believers: Vec<_> = all.filter(|believer| self.errs(&believer.lines)).collect();
        believers.sort_by(|a, b| self.odds(b.belief).total_cmp(&self.odds(a.belief)));
        believers
    }

    /// The wrong answer that `belief` leads to, if it does. This takes one replay.
    pub fn believer(&self, belief: &Belief) -> Option<&Believer> {
        let believer = self.believers.one(self, belief);
        believer.filter(|believer| self.errs(&believer.lines))
    }

    /// What a right answer says against `beliefs`. Each of those that could apply takes a replay.
    pub fn evidence_against(&self, beliefs: &[&Belief]) -> Evidence {
        let believers = self.believers.among(self, beliefs);
        let erring = believers.filter(|believer| self.errs(&believer.lines));
        Evidence::against(erring.map(|believer| believer.belief))
    }

    /// What a right answer says against every belief. This takes all the replays, which is
    /// why the [`Mark`](crate::Mark) of a right answer comes without it.
    pub fn evidence_of_right_answer(&self) -> Evidence {
        Evidence::against(self.believers().iter().map(|believer| believer.belief))
    }

    pub(super) fn evidence(&self, answer: &Answer<'_>) -> Evidence {
        let truth = Vec::from_iter(visible(answer.nearest).map(|(_, text)| text.to_string()));
        let truth = self.beside(&truth, answer);
        let from_truth = truth.slips();
        let mut accounts = Vec::new();
        let mut suspects = Vec::new();
        for Believer { belief, lines } in self.believers.all(self) {
            let comparison = self.beside(lines, answer);
            let is_nearer = |slips: &Slips| {
                let is_nearer = from_truth.as_ref().is_some_and(|it| slips.count < it.count);
                is_nearer && slips.count <= MAX_SLIPS && self.errs(lines)
            };
            let likelihood = match comparison.is_exact {
                true => Some(slips::NO_SLIP),
                false => comparison.slips().filter(is_nearer).map(|it| it.chance),
            };
            accounts.extend(likelihood.map(|likelihood| Account {
                beliefs: vec![belief],
                likelihood,
                is_exact: comparison.is_exact,
            }));
            suspects.push((*belief, comparison));
        }
        let tested = suspects.iter().map(|(belief, _)| *belief).collect();
        if from_truth.is_some() && !accounts.iter().any(|account| account.is_exact) {
            let suspect = |(belief, it)| Suspect::new(belief, &it, &truth);
            let suspects: Vec<_> = suspects.into_iter().filter_map(suspect).collect();
            accounts.extend(self.pairs(&suspects, answer));
        }
        let unexplained = from_truth.map_or(0.0, |slips| {
            slips.chance + slips.chance_by_guessing(truth.typed.len())
        });
        Evidence {
            tested,
            accounts,
            unexplained: unexplained.max(f64::MIN_POSITIVE),
            is_right: false,
            lesson: self.lesson.clone(),
        }
    }

    /// Replays the pairs that between them explain the most, and keeps those that fit exactly.
    fn pairs(&self, suspects: &[Suspect], answer: &Answer<'_>) -> Vec<Account> {
        if self.usual.steps.saturating_mul(MIN_RUNS_FOR_PAIRS) > self.options.max_steps {
            return Vec::new();
        }
        let mut pairs = Vec::new();
        for (index, one) in suspects.iter().enumerate() {
            for other in &suspects[index + 1..] {
                let explained = one.explains.union(&other.explains).count() as f64;
                let overshoots = (one.overshoots + other.overshoots) as f64;
                let odds = self.odds(one.belief) * self.odds(other.belief);
                let promise = explained - overshoots / 2.0 + odds.ln() / 4.0;
                let mut pair = [one, other];
                pair.sort_by_key(|it| it.right_for);
                pairs.push((promise, pair.map(|it| it.belief)));
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let account = |(_, pair): (f64, [&'static Belief; 2])| {
            // Rules can overlap, so they are always replayed in one order.
            let mut rules = pair;
            rules.sort_by_key(|belief| BELIEFS.iter().position(|it| it == *belief));
            let replay = || beliefs::replay(self, &rules).map(Arc::from);
            let lines = self.pairs.get(rules.map(|belief| belief.id), replay)?;
            self.beside(&lines, answer).is_exact.then(|| Account {
                beliefs: pair.into(),
                likelihood: slips::NO_SLIP,
                is_exact: true,
            })
        };
        let best = pairs.into_iter().take(MAX_PAIRS);
        best.filter_map(account).collect()
    }

    fn odds(&self, belief: &Belief) -> f64 {
        Profile::default().odds_of_acting(belief, self.lesson.as_deref())
    }

    /// An output that is not the usual one may still be a possible one.
    fn errs(&self, lines: &[String]) -> bool {
        let verdict = self.verdict(&lines.join("\n"));
        verdict.is_ok_and(|verdict| !verdict.is_right())
    }

    fn beside(&self, expected: &[String], answer: &Answer<'_>) -> Comparison {
        let expected = expected.iter().map(String::as_str);
        let lines: Vec<_> = expected.filter(|line| !is_blank(line)).collect();
        let known = &answer.prediction.reader.known;
        let has_new_line = lines.iter().any(|line| known.printed(line).is_none());
        let reread = has_new_line.then(|| self.read_as(&lines, answer)).flatten();
        let prediction = reread.as_ref().unwrap_or(answer.prediction);
        let spelling = |text: &str| match known.printed(text) {
            Some(line) => known.texts()[line].clone(),
            None => text.into(),
        };
        let meant = prediction.reader.known.texts();
        let typed = prediction
            .entries
            .iter()
            .map(|entry| match entry.meaning.line() {
                Some(line) => spelling(&meant[line]),
                None => entry.typed.clone(),
            });
        // One line over the limit is enough to show that it is over.
        let kept = slips::MAX_LINES + 1;
        Comparison {
            is_exact: match &reread {
                Some(prediction) => prediction.is_usual(),
                None => self.agrees(prediction, &lines),
            },
            expected: lines.iter().take(kept).map(|line| spelling(line)).collect(),
            typed: typed.take(kept).collect(),
        }
    }

    /// Reads the answer again as if `lines`, some of which are never printed, were right.
    fn read_as(&self, lines: &[&str], answer: &Answer<'_>) -> Option<Prediction> {
        let known = &answer.prediction.reader.known;
        let template = |line: &str| {
            let line = known.printed(line)?;
            let mut templates = self.templates.iter();
            let found = templates
                .find(|&(&index, _)| known.printed(&self.usual.lines[index].text) == Some(line));
            found.map(|(_, template)| template)
        };
        let mut unexpected = self.usual.texts();
        unexpected.retain(|text| !is_blank(text) && template(text).is_none());
        let unexpected: Vec<_> = unexpected.into_iter().map(String::from).collect();
        let expected = lines.iter().map(|&line| (line, template(line)));
        let reader = Reader::new(expected, &unexpected, &self.program.code);
        reader.read(answer.text).ok()
    }
}

impl Comparison {
    fn is_short(&self) -> bool {
        self.expected.len().max(self.typed.len()) <= slips::MAX_LINES
    }

    fn slips(&self) -> Option<Slips> {
        (self.is_short()).then(|| Slips::between(&self.expected, &self.typed))
    }
}

impl Suspect {
    /// `None` if the belief explains no part of the answer.
    fn new(belief: &'static Belief, believer: &Comparison, truth: &Comparison) -> Option<Self> {
        let in_answer = slips::departures(&truth.expected, &believer.typed);
        let mut explains = slips::departures(&truth.expected, &believer.expected);
        let all = explains.len();
        explains.retain(|departure| in_answer.contains(departure));
        (believer.is_short() && !explains.is_empty()).then(|| Self {
            belief,
            overshoots: all - explains.len(),
            right_for: (believer.expected.iter().zip(&truth.expected))
                .take_while(|(believed, real)| believed == real)
                .count(),
            explains,
        })
    }
}
