//! What answers say about the beliefs of the person who gave them.
//!
//! One answer gives [`Evidence`], which is the same whoever gave it. A [`Profile`] holds
//! how likely one learner is to hold each belief. It turns evidence into a [`Diagnosis`],
//! and evidence changes it. `docs/diagnosis.md` works through an example.

mod parting;
mod profile;
pub(crate) mod slips;

pub use parting::Parting;
pub use profile::{Profile, Shift};

use crate::beliefs::Belief;

/// How well each way of thinking accounts for one answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Evidence {
    /// The beliefs that lead to a wrong answer here, whether or not to this one.
    pub(crate) tested: Vec<&'static Belief>,
    /// The beliefs and pairs that come near this answer.
    pub(crate) accounts: Vec<Account>,
    /// The chance of this answer from someone who acts on none of those beliefs.
    pub(crate) unexplained: f64,
    pub(crate) is_right: bool,
    /// The id of the lesson in which the question was asked.
    pub(crate) lesson: Option<String>,
}

/// One belief, or two at once, as the cause of an answer.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Account {
    pub beliefs: Vec<&'static Belief>,
    /// The chance of this answer from someone who acts on them.
    pub likelihood: f64,
    /// Whether the answer is just what they lead to, with no slip on top.
    pub is_exact: bool,
}

impl Evidence {
    /// A right answer, which someone who held one of `refuted` would have got wrong.
    pub fn against(refuted: impl IntoIterator<Item = &'static Belief>) -> Self {
        Self {
            tested: refuted.into_iter().collect(),
            accounts: Vec::new(),
            unexplained: 1.0,
            is_right: true,
            lesson: None,
        }
    }

    /// The beliefs that lead to a wrong answer here, whether or not to this one.
    pub fn tested(&self) -> impl Iterator<Item = &'static Belief> {
        self.tested.iter().copied()
    }

    /// The beliefs that may have had a part in this answer. One may come up twice.
    pub fn suspects(&self) -> impl Iterator<Item = &'static Belief> {
        (self.accounts.iter()).flat_map(|account| account.beliefs.iter().copied())
    }

    /// Every belief that leads to just this answer, however unlikely it is.
    pub fn exact_fits(&self) -> impl Iterator<Item = &'static Belief> {
        let exact = self.accounts.iter().filter(|account| account.is_exact);
        exact.filter_map(Account::sole_belief)
    }
}

impl Account {
    fn sole_belief(&self) -> Option<&'static Belief> {
        (self.beliefs.len() == 1).then(|| self.beliefs[0])
    }
}

/// What we would tell a learner about one answer.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Diagnosis {
    #[default]
    Nothing,
    One(&'static Belief),
    /// The belief accounts for the answer, but for a slip.
    WithSlip(&'static Belief),
    /// It takes the two together. The first is behind the earlier mistake.
    Both([&'static Belief; 2]),
    /// Each gives this answer, and the first is the likelier, but not by much.
    Either([&'static Belief; 2]),
}

impl Diagnosis {
    /// Every belief that it names.
    pub fn beliefs(&self) -> &[&'static Belief] {
        match self {
            Self::Nothing => &[],
            Self::One(belief) | Self::WithSlip(belief) => std::slice::from_ref(belief),
            Self::Both(two) | Self::Either(two) => two,
        }
    }

    /// The beliefs that most likely led to the answer, which leaves out the runner-up of a tie.
    pub fn likeliest(&self) -> &[&'static Belief] {
        match self {
            Self::Either(two) => &two[..1],
            _ => self.beliefs(),
        }
    }

    pub fn ids(&self) -> Vec<&'static str> {
        self.beliefs().iter().map(|belief| belief.id).collect()
    }

    /// Starts the sentence that the `supposition` of the belief at `index` completes.
    pub fn opening(&self, index: usize) -> &'static str {
        match (self, index) {
            (Self::WithSlip(_), _) => "Your answer is close to what would print if ",
            (Self::Both(_), 0) => "Part of your answer is what would print if ",
            (Self::Both(_), _) => "The rest is what would print if ",
            (_, 0) => "Your answer is what would print if ",
            _ => "It is also what would print if ",
        }
    }
}
