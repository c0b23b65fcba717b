//! How likely one learner is to hold each belief, by Bayes' rule.
//!
//! The numbers here are judgements, checked against labelled answers by `cargo xtask diagnosis`.

use super::{Account, Diagnosis, Evidence};
use crate::beliefs::Belief;
use std::collections::BTreeMap;

/// The odds that a stranger holds a belief of commonness 1, and the factor for each step up.
const RAREST_ODDS: f64 = 0.025;
const ODDS_PER_COMMONNESS: f64 = 1.5;

/// The chance that someone acts on a belief of theirs where it applies.
const ACTS_ON_IT: f64 = 0.85;

/// The chance that a belief leaves no sign in an answer that is wrong for another reason.
const STAYS_HIDDEN: f64 = 0.5;

/// The same, where the answer is in every line what one other belief leads to.
const STAYS_HIDDEN_BY_ANOTHER: f64 = 0.3;

/// A lesson's exercises are written to bring out the beliefs that it corrects.
const OWN_LESSON_FACTOR: f64 = 3.0;

/// The factor for each lesson since a belief was corrected, and for one that is yet to come.
const FADING_PER_LESSON: f64 = 0.88;
const LATER_LESSON_FACTOR: f64 = 0.5;

/// Later lessons are about rarer constructs. So where a program from no lesson has one, the
/// belief about it gains this factor for each lesson past the middle of the core track.
const RARITY_PER_LESSON: f64 = 1.07;
const MIDDLE_OF_CORE: i32 = 5;

/// A program that has all that a narrow belief is about was probably written to bring it out.
const FACTOR_PER_NEED: f64 = 1.7;

/// People learn and forget, so no run of answers takes a belief's chance outside these.
const MIN_CHANCE: f64 = 0.002;
const MAX_CHANCE: f64 = 0.93;

/// How sure we must be to name a belief. "Your answer is what would print if" is true of an
/// exact fit in any case, so one is passed over only when the learner's record all but rules it out.
const MIN_SHARE_EXACT: f64 = 0.04;
const MIN_SHARE_WITH_SLIP: f64 = 0.4;
const MIN_SHARE_OF_PAIR: f64 = 0.25;

/// Two accounts cannot be told apart unless one is this many times as likely.
const CLEAR_LEAD: f64 = 3.0;

/// What is known of one learner. The default knows nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    /// By belief, the logarithm of the factor by which their answers have changed its odds.
    weights: BTreeMap<&'static str, f64>,
}

/// How much one answer adds to the weight of a belief.
pub type Shift = (&'static Belief, f64);

impl FromIterator<Shift> for Profile {
    fn from_iter<T: IntoIterator<Item = Shift>>(shifts: T) -> Self {
        let mut profile = Self::default();
        profile.extend(shifts);
        profile
    }
}

impl Extend<Shift> for Profile {
    fn extend<T: IntoIterator<Item = Shift>>(&mut self, shifts: T) {
        for (belief, shift) in shifts {
            *self.weights.entry(belief.id).or_default() += shift;
        }
    }
}

impl Profile {
    /// The chance that the learner holds `belief`.
    pub fn chance(&self, belief: &Belief) -> f64 {
        let log_odds = usual_odds(belief).ln() + self.weight(belief);
        (1.0 / (1.0 + (-log_odds).exp())).clamp(MIN_CHANCE, MAX_CHANCE)
    }

    fn weight(&self, belief: &Belief) -> f64 {
        self.weights.get(belief.id).copied().unwrap_or(0.0)
    }

    /// What to tell this learner about the answer that gave `evidence`.
    pub fn diagnose(&self, evidence: &Evidence) -> Diagnosis {
        let mut ranked = self.shares(evidence);
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some(&(best, share)) = ranked.first() else {
            return Diagnosis::Nothing;
        };
        let explained: f64 = ranked.iter().map(|(_, share)| share).sum();
        let rival = ranked.get(1).filter(|it| it.1 * CLEAR_LEAD > share);
        let rival = rival.filter(|(rival, _)| rival.is_exact && best.is_exact);
        match (&best.beliefs[..], rival.and_then(|it| it.0.sole_belief())) {
            (&[one, other], _) if explained >= MIN_SHARE_OF_PAIR => Diagnosis::Both([one, other]),
            (&[one], _) if !best.is_exact && explained >= MIN_SHARE_WITH_SLIP => {
                Diagnosis::WithSlip(one)
            }
            _ if !best.is_exact || explained < MIN_SHARE_EXACT => Diagnosis::Nothing,
            (&[one], Some(other)) => Diagnosis::Either([one, other]),
            (&[one], None) => Diagnosis::One(one),
            _ => Diagnosis::Nothing,
        }
    }

    /// What `evidence` adds to the weight of each belief that the question tested.
    pub fn shifts(&self, evidence: &Evidence) -> Vec<Shift> {
        self.shifts_of(evidence.tested(), evidence)
    }

    fn shifts_of(
        &self,
        beliefs: impl Iterator<Item = &'static Belief>,
        evidence: &Evidence,
    ) -> Vec<Shift> {
        let shares = self.shares(evidence);
        let no_sign = match evidence.is_right {
            true => 1.0 - ACTS_ON_IT,
            false if evidence.exact_fits().next().is_some() => STAYS_HIDDEN_BY_ANOTHER,
            false => STAYS_HIDDEN,
        };
        let shift = |belief| {
            let (before, acted) = (self.chance(belief), share_of(belief, &shares));
            let held_anyway = before * no_sign / (before * no_sign + 1.0 - before);
            let after = (acted + (1.0 - acted) * held_anyway).clamp(MIN_CHANCE, MAX_CHANCE);
            let weight = (odds(after) / usual_odds(belief)).ln();
            (belief, weight - self.weight(belief))
        };
        beliefs.map(shift).collect()
    }

    /// Diagnoses each of one person's answers in the light of all the others. A belief that
    /// they count against, on the whole, is not named.
    pub fn diagnose_together(answers: &[&Evidence]) -> Vec<Diagnosis> {
        // They were given at one sitting, so their order must not matter.
        let stranger = Self::default();
        let suspects = Vec::from_iter(answers.iter().flat_map(|answer| answer.suspects()));
        let shifts = answers.iter().map(|answer| {
            let in_question = answer.tested().filter(|belief| suspects.contains(belief));
            stranger.shifts_of(in_question, answer)
        });
        let shifts = Vec::from_iter(shifts);
        let mut profile = Self::from_iter(shifts.iter().flatten().copied());
        let diagnose = |(answer, own): (&&Evidence, Vec<Shift>)| {
            if answer.is_right {
                return Diagnosis::Nothing;
            }
            profile.extend(own.iter().map(|&(belief, shift)| (belief, -shift)));
            let diagnosis = profile.diagnose(answer);
            profile.extend(own);
            let is_supported = |belief: &&Belief| profile.weight(belief) > 0.0;
            match diagnosis.likeliest().iter().any(is_supported) {
                true => diagnosis,
                false => Diagnosis::Nothing,
            }
        };
        answers.iter().zip(shifts).map(diagnose).collect()
    }

    /// How much we expect to learn, in bits, from a question that tests `belief` alone.
    pub fn doubt(&self, belief: &Belief) -> f64 {
        bits_from_testing(self.chance(belief))
    }

    /// The odds that the learner acts on `belief`, in a question from `lesson`.
    pub fn odds_of_acting(&self, belief: &Belief, lesson: Option<&str>) -> f64 {
        let number = |id: &str| id.split('-').next()?.parse::<i32>().ok();
        let lesson_factor = match lesson.and_then(number).zip(number(belief.lesson)) {
            _ if lesson == Some(belief.lesson) => OWN_LESSON_FACTOR,
            Some((now, taught)) if taught < now => FADING_PER_LESSON.powi(now - taught),
            Some(_) => LATER_LESSON_FACTOR,
            None => {
                RARITY_PER_LESSON.powi(number(belief.lesson).map_or(0, |it| it - MIDDLE_OF_CORE))
            }
        };
        let narrowness = FACTOR_PER_NEED.powi(belief.specificity().min(2) as i32 - 1);
        lesson_factor * narrowness * odds(self.chance(belief) * ACTS_ON_IT)
    }

    /// Each account with the chance that it is the true one. The rest is left to slips.
    fn shares<'e>(&self, evidence: &'e Evidence) -> Vec<(&'e Account, f64)> {
        let odds = |belief: &&Belief| self.odds_of_acting(belief, evidence.lesson.as_deref());
        let weigh = |it: &'e Account| {
            let prior: f64 = it.beliefs.iter().map(odds).product();
            (it, prior * it.likelihood)
        };
        let mut shares: Vec<_> = evidence.accounts.iter().map(weigh).collect();
        let total = evidence.unexplained + shares.iter().map(|it| it.1).sum::<f64>();
        shares.iter_mut().for_each(|it| it.1 /= total);
        shares
    }
}

/// The chance that `belief` had a part in the answer.
fn share_of(belief: &'static Belief, shares: &[(&Account, f64)]) -> f64 {
    let with_it = shares.iter().filter(|it| it.0.beliefs.contains(&belief));
    with_it.map(|it| it.1).sum()
}

fn usual_odds(belief: &Belief) -> f64 {
    RAREST_ODDS * ODDS_PER_COMMONNESS.powi(i32::from(belief.commonness) - 1)
}

fn odds(chance: f64) -> f64 {
    chance / (1.0 - chance)
}

/// The mutual information between holding a belief that has this chance, and acting on it.
fn bits_from_testing(chance: f64) -> f64 {
    let entropy = |it: f64| -it * it.log2() - (1.0 - it) * (1.0 - it).log2();
    entropy(chance * ACTS_ON_IT) - chance * entropy(ACTS_ON_IT)
}
