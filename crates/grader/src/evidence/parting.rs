//! The short question that tells two beliefs apart.

use crate::Key;
use crate::beliefs::{BELIEFS, Belief};
use engine::pool::share_out;
use engine::{Options, Program};

/// A tiny program for which the holders of two beliefs expect different outputs.
#[derive(Debug, Clone, PartialEq)]
pub struct Parting {
    pub program: Program,
    /// What each of the two expects. One of them may be right.
    pub expected: [Vec<String>; 2],
    /// What it really prints.
    pub output: Vec<String>,
}

impl Parting {
    /// Looks among the programs that refute a belief, starting with their own.
    pub fn of(two: [&'static Belief; 2]) -> Option<Self> {
        let ask = |program: &Program| Self::asking(program, two);
        let own = two.iter().map(|belief| belief.refutation.program());
        // A program with a page is more to read, and slower to run.
        let (plain, with_page): (Vec<_>, Vec<_>) = own.partition(|it| it.front.page.is_none());
        let others = BELIEFS.iter().filter(|belief| !two.contains(belief));
        let mut rest = with_page
            .into_iter()
            .chain(others.map(|it| it.refutation.program()));
        let first = share_out(&plain, ask).into_iter().flatten().next();
        first.or_else(|| rest.find_map(|program| ask(&program)))
    }

    fn asking(program: &Program, two: [&'static Belief; 2]) -> Option<Self> {
        let can_be_held = two.iter().all(|it| it.hosts.contains(&program.host));
        if !can_be_held || !two.iter().any(|it| it.may_apply_to(program)) {
            return None;
        }
        let key = Key::new(program, &Options::default()).ok()?;
        let output = Vec::from_iter(key.usual().texts().into_iter().map(String::from));
        let expected = two.map(|belief| match key.believer(belief) {
            Some(believer) => believer.lines.clone(),
            None => output.clone(),
        });
        (expected[0] != expected[1]).then(|| Self {
            program: program.clone(),
            expected,
            output,
        })
    }
}
