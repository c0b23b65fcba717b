//! Finds out, with one run, which of many false rules could make a difference to a program.

use super::{Policy, Rules, Site};
use crate::source::sites;
use crate::{Containment, Options, Program, Run, on_engine_thread};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// Something that a program has, or that its true run does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// The main program has such a site.
    Has(Site),
    /// It has a site for at least one of the rules' own rewrites.
    AnySite,
    /// A timer is set with no delay to speak of.
    ZeroDelay,
    /// Two microtasks or `nextTick` callbacks wait at the same time.
    RivalMicrotasks,
    /// A promise is resolved with another.
    Adoption,
    /// The callback of a task throws.
    TaskThrows,
    /// An observer given to [`touched`] calls `$$rule.note` with this word.
    Noted(&'static str),
}

/// What a run under the true rules has shown so far.
#[derive(Default)]
pub struct Survey {
    /// Policies that are asked about every job, but not obeyed.
    pub(crate) policies: Vec<Option<fn() -> Policy>>,
    findings: Mutex<Vec<Finding>>,
}

#[derive(PartialEq)]
enum Finding {
    Sign(Sign),
    Word(String),
    /// The policy at this index would have stepped in.
    Objection(usize),
}

impl Survey {
    pub(crate) fn note_sign(&self, sign: Sign) {
        self.note(Finding::Sign(sign));
    }

    pub(crate) fn note_word(&self, word: String) {
        self.note(Finding::Word(word));
    }

    pub(crate) fn note_objection(&self, policy: usize) {
        self.note(Finding::Objection(policy));
    }

    fn note(&self, finding: Finding) {
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        if !findings.contains(&finding) {
            findings.push(finding);
        }
    }

    fn found(&self, finding: &Finding) -> bool {
        let findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        findings.contains(finding)
    }
}

/// Replays of one program that share their built-ins, which cost more to make than a short
/// program does to run. Between runs the built-ins are put back as they were.
///
/// In a series a script runs as if given to `eval`, which a few programs can tell. So no answer
/// key comes from one, and only [`touched`] starts one, when it has seen that it makes no difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series(u64);

/// Boa runs what `eval` is given more slowly, so a longer program would lose by a series.
const MAX_STEPS_IN_SERIES: u64 = 50_000;

/// What a survey has found.
pub struct Touched {
    /// For each candidate, `false` if the program would surely print the truth under it too.
    pub candidates: Vec<bool>,
    /// For the replays under those that are left.
    pub series: Option<Series>,
}

/// Which of `candidates` could make the program print something other than `truth`.
///
/// The program is run once more, under `observers`: rules that change nothing, but note what
/// they see. If that run differs from `truth` after all, nothing is ruled out.
pub fn touched(
    program: &Program,
    options: &Options,
    truth: &Run,
    observers: Vec<Rules>,
    candidates: &[Rules],
) -> Touched {
    static SURVEYS: AtomicU64 = AtomicU64::new(0);
    let is_short = truth.steps <= MAX_STEPS_IN_SERIES;
    let series = is_short.then(|| Series(SURVEYS.fetch_add(1, Ordering::Relaxed)));
    let survey = Arc::new(Survey {
        policies: candidates.iter().map(|rules| rules.policy).collect(),
        ..Survey::default()
    });
    let options = Options {
        rules: observers,
        survey: Some(Arc::clone(&survey)),
        series,
        // Findings cannot come back from a worker, and the true run has proved safe.
        containment: Containment::InPlace,
        ..options.clone()
    };
    let run = crate::run(program, &options);
    if run.stop.is_some() || run.texts() != truth.texts() {
        return Touched {
            candidates: vec![true; candidates.len()],
            series: None,
        };
    }
    let candidates = on_engine_thread(|| {
        sites::search(&program.code, program.module, |has_site| {
            let is_touched = |(index, rules): (usize, &Rules)| {
                let any_site = || rules.rewrites.iter().any(|rewrite| has_site(rewrite.site));
                let shows = |&sign: &Sign| match sign {
                    Sign::Has(site) => has_site(site),
                    Sign::AnySite => any_site(),
                    Sign::Noted(word) => survey.found(&Finding::Word(word.into())),
                    _ => survey.found(&Finding::Sign(sign)),
                };
                let objects = survey.found(&Finding::Objection(index));
                rules.signs.iter().all(shows) && (rules.prelude.is_some() || objects || any_site())
            };
            candidates.iter().enumerate().map(is_touched).collect()
        })
    });
    Touched { candidates, series }
}
