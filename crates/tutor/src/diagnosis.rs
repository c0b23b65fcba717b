//! What a learner is told about the belief behind a wrong answer.

use grader::beliefs::{Belief, Refutation};
use grader::evidence::{self, Parting};
use render::lesson::Listing;
use serde::Serialize;

/// In its sentences, code stands between backticks.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Diagnosis {
    Belief {
        belief: ToldBelief,
        counterexample: Counterexample,
        /// A few sentences on a second belief, if it takes two to explain the answer.
        second: Option<String>,
    },
    /// Two beliefs fit alike, so the learner is asked what a tiny program prints.
    Question {
        heading: &'static str,
        listing: Listing,
        /// For a front end that cannot take an answer, and lets the learner look theirs up.
        outcomes: [(Vec<String>, ToldBelief); 2],
        /// What it really prints, if that is neither outcome.
        output: Option<Vec<String>>,
    },
}

#[derive(Debug, Clone, Serialize)]
pub struct ToldBelief {
    pub id: &'static str,
    /// Starts the sentence that `supposition` completes, without its full stop.
    pub opening: &'static str,
    pub supposition: &'static str,
    pub truth: &'static str,
    /// The id of the built-in lesson that teaches the truth.
    pub lesson: &'static str,
}

/// A tiny program that prints something other than a believer expects.
#[derive(Debug, Clone, Serialize)]
pub struct Counterexample {
    pub code: String,
    pub output: Vec<String>,
}

impl Diagnosis {
    /// Asks if two beliefs fit alike and a question parts them, and otherwise tells.
    pub fn new(found: &evidence::Diagnosis) -> Option<Self> {
        let Some((
            two,
            Parting {
                program,
                expected,
                output,
            },
        )) = parting(found)
        else {
            return Self::told(found);
        };
        let is_expected = expected.contains(&output);
        let [first, second] = expected;
        let opening = |lines: &Vec<String>| match *lines == output {
            true => "That is right, so it seems that you answered the first program as if ",
            false => "That is wrong. You answered both programs as if ",
        };
        Some(Self::Question {
            heading: "Two false rules lead to your answer. This short program tells them apart.",
            listing: Listing::example(&program),
            outcomes: [(first, two[0]), (second, two[1])].map(|(lines, belief)| {
                let opening = opening(&lines);
                (lines, ToldBelief::new(belief, opening))
            }),
            output: (!is_expected).then_some(output),
        })
    }

    /// Names the likeliest belief, with no question.
    pub fn told(found: &evidence::Diagnosis) -> Option<Self> {
        let (belief, rest) = found.likeliest().split_first()?;
        let second = |it: &&Belief| format!("{}{}. {}", found.opening(1), it.supposition, it.truth);
        Some(Self::Belief {
            belief: ToldBelief::new(belief, found.opening(0)),
            counterexample: Counterexample {
                code: shown(&belief.refutation),
                output: belief.refutation.output(),
            },
            second: rest.first().map(second),
        })
    }
}

/// The code, with any page or files that it needs in plain comments, not as front matter.
fn shown(refutation: &Refutation) -> String {
    let listing = Listing::question(&refutation.program());
    let comments = String::from_iter(listing.comments().map(|comment| comment + "\n"));
    match comments.is_empty() {
        true => refutation.code.into(),
        false => comments + listing.code.trim(),
    }
}

/// The two beliefs of a tie, and the question that parts them.
pub(crate) fn parting(found: &evidence::Diagnosis) -> Option<([&'static Belief; 2], Parting)> {
    match *found {
        evidence::Diagnosis::Either(two) => Some((two, Parting::of(two)?)),
        _ => None,
    }
}

impl ToldBelief {
    fn new(belief: &Belief, opening: &'static str) -> Self {
        Self {
            id: belief.id,
            opening,
            supposition: belief.supposition,
            truth: belief.truth,
            lesson: belief.lesson,
        }
    }
}
