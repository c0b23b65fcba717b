//! False beliefs about ordering, and what a program would print if one were true.

mod catalogue;
mod observer;
mod replay;

pub use catalogue::BELIEFS;
pub(crate) use observer::observers;
pub(crate) use replay::Believers;
pub use replay::{Believer, replay, touched_beliefs};

use engine::rules::{Rules, Sign};
use engine::{Host, Options, Program};

/// One false rule that learners hold. In its sentences, code stands between backticks.
#[derive(Debug)]
pub struct Belief {
    /// Progress files and reports hold it, so it never changes.
    pub id: &'static str,
    /// The belief in a learner's words.
    pub claim: &'static str,
    /// Completes "Your answer is what would print if …", without the full stop.
    pub supposition: &'static str,
    /// The true rule.
    pub truth: &'static str,
    /// The id of the lesson to reread.
    pub lesson: &'static str,
    /// From 1 (rare) to 5 (most beginners), each step about twice the one before. It is a
    /// judgement from public questions and bug reports, not a measurement.
    pub commonness: u8,
    /// The hosts on which one can hold it.
    pub hosts: &'static [Host],
    pub refutation: Refutation,
    /// It is tried only on a program that mentions a word from each of these lists.
    needs: &'static [&'static [&'static str]],
    /// How a believer would run a program.
    pub rules: Rules,
}

/// A tiny program that prints something else than a believer expects.
#[derive(Debug)]
pub struct Refutation {
    pub host: Host,
    pub code: &'static str,
}

impl Belief {
    /// The belief with this id.
    pub fn find(id: &str) -> Option<&'static Self> {
        BELIEFS.iter().find(|belief| belief.id == id)
    }

    /// How many kinds of thing a program must have, or be seen to do, for the belief to matter.
    pub(crate) fn specificity(&self) -> usize {
        let is_noted = |sign: &&Sign| matches!(sign, Sign::Noted(_));
        self.needs.len() + self.rules.signs.iter().filter(is_noted).count()
    }

    /// `false` if the program lacks what the belief is about. This takes no run.
    pub fn may_apply_to(&self, program: &Program) -> bool {
        let mentions_any = |words: &&[&str]| words.iter().any(|word| program.mentions(word));
        self.hosts.contains(&program.host) && self.needs.iter().all(mentions_any)
    }
}

impl PartialEq for Belief {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Belief {}

impl Refutation {
    pub fn program(&self) -> Program {
        let program = Program::parse("refutation.js", self.code);
        program.expect("the tests run it").with_host(self.host)
    }

    /// What it really prints. This runs it.
    pub fn output(&self) -> Vec<String> {
        let run = engine::run(&self.program(), &Options::default());
        run.lines.into_iter().map(|line| line.text).collect()
    }
}
