//! What the record says of a learner's beliefs, and how an answer adds to it.

use super::{BeliefRecord, Outcome, Progress};
use grader::beliefs::Belief;
use grader::evidence::Profile;
use grader::{Grade, GradeError, Key};
use std::collections::BTreeMap;

/// A belief is asserted once it has this chance, and has explained this many programs.
const MIN_LIKELY_CHANCE: f64 = 0.75;
const MIN_LIKELY_TIMES: u32 = 2;

/// Below this chance, a belief that has explained an answer is not followed up.
const MIN_SUSPECTED_CHANCE: f64 = 0.2;

/// A belief that has explained an answer of this learner's.
#[derive(Debug, Clone, Copy)]
pub struct Suspicion<'p> {
    pub belief: &'static Belief,
    pub record: &'p BeliefRecord,
    /// The chance that they hold it.
    pub chance: f64,
    /// A belief that was named with it last time, and is neither confirmed nor ruled out.
    pub rival: Option<&'static Belief>,
}

impl Suspicion<'_> {
    /// Whether there is evidence enough to say that they hold it.
    pub fn is_likely(&self) -> bool {
        self.chance >= MIN_LIKELY_CHANCE
            && self.record.times >= MIN_LIKELY_TIMES
            && self.rival.is_none()
    }
}

/// Which beliefs a right answer is held against. Each takes a replay.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Refuting {
    /// Those that the learner has shown, so that the verdict comes at once.
    Shown,
    /// All of them, where the question was set to find beliefs out.
    All,
}

impl Progress<'_> {
    /// Every belief that any answer has counted for or against, by id.
    pub fn beliefs(&self) -> &BTreeMap<String, BeliefRecord> {
        &self.record.beliefs
    }

    /// How likely the learner is to hold each belief.
    pub fn profile(&self) -> Profile {
        let known = self.known_beliefs();
        known.map(|(belief, it)| (belief, it.weight())).collect()
    }

    /// The beliefs that are worth following up, the likeliest first.
    pub fn suspicions(&self) -> Vec<Suspicion<'_>> {
        let profile = self.profile();
        let is_open =
            |it: &&Belief| (MIN_SUSPECTED_CHANCE..MIN_LIKELY_CHANCE).contains(&profile.chance(it));
        let rival = |it: &BeliefRecord| {
            it.together_with
                .iter()
                .filter_map(|id| Belief::find(id))
                .find(is_open)
        };
        let suspicion = |(belief, record)| Suspicion {
            belief,
            record,
            chance: profile.chance(belief),
            rival: rival(record),
        };
        let mut all: Vec<_> = self.known_beliefs().map(suspicion).collect();
        all.retain(|it| it.record.is_active() && it.chance >= MIN_SUSPECTED_CHANCE);
        all.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        all
    }

    /// The suspicions that we are prepared to state.
    pub fn likely_beliefs(&self) -> Vec<Suspicion<'_>> {
        let all = self.suspicions().into_iter();
        all.filter(Suspicion::is_likely).collect()
    }

    /// The beliefs that came back, and have since been retired.
    pub fn retired_beliefs(&self) -> impl Iterator<Item = (&'static Belief, &BeliefRecord)> {
        (self.known_beliefs()).filter(|(_, it)| it.is_retired() && it.times >= MIN_LIKELY_TIMES)
    }

    /// Grades `answer` in the light of the learner's record, and leaves that as it is.
    pub fn grade(&self, key: &Key, answer: &str) -> Result<Grade, GradeError> {
        let mut grade = key.grade(answer)?;
        grade.mark.diagnose_for(&self.profile());
        Ok(grade)
    }

    /// Records a grade against `exercise`, or against the beliefs alone if the program is
    /// not one of the course's. The wait for the disk is left to a later [`Self::sync`].
    pub fn record_unsaved(&mut self, key: &Key, grade: &Grade, exercise: Option<&str>) {
        self.record_grade(key, grade, exercise, Refuting::Shown);
    }

    /// Grades `answer`, and [records](Self::record_unsaved) and saves it.
    pub fn grade_and_record(
        &mut self,
        key: &Key,
        answer: &str,
        exercise: Option<&str>,
    ) -> Result<Grade, GradeError> {
        let grade = self.grade(key, answer)?;
        self.record_unsaved(key, &grade, exercise);
        self.sync();
        Ok(grade)
    }

    /// Grades and records the first answer to a program that was set to find beliefs out.
    pub fn grade_practice(&mut self, key: &Key, answer: &str) -> Result<Grade, GradeError> {
        let grade = self.grade(key, answer)?;
        self.record_grade(key, &grade, None, Refuting::All);
        self.sync();
        Ok(grade)
    }

    fn record_grade(
        &mut self,
        key: &Key,
        Grade { mark, .. }: &Grade,
        exercise: Option<&str>,
        refuting: Refuting,
    ) {
        let ids = |beliefs: Vec<&Belief>| beliefs.iter().map(|it| it.id.into()).collect();
        let evidence = match refuting {
            _ if !mark.verdict.is_right() => mark.evidence.clone(),
            Refuting::All => key.evidence_of_right_answer(),
            Refuting::Shown => {
                let shown = self.known_beliefs().filter(|(_, it)| it.times > 0);
                let shown = shown.filter(|(_, it)| it.is_active() || it.is_due(self.today));
                key.evidence_against(&Vec::from_iter(shown.map(|(belief, _)| belief)))
            }
        };
        let outcome = match mark.verdict.is_right() {
            true => Outcome::Right {
                refutes: ids(evidence.tested().collect()),
            },
            false => Outcome::Wrong {
                beliefs: ids(mark.diagnosis.beliefs().into()),
            },
        };
        let shifts = self.profile().shifts(&evidence);
        let (exercise, today) = (exercise.map(String::from), self.today);
        self.update_unsaved(move |record| {
            record.answer(exercise.as_deref(), &outcome, &shifts, today)
        });
    }

    fn known_beliefs(&self) -> impl Iterator<Item = (&'static Belief, &BeliefRecord)> {
        let all = self.beliefs().iter();
        all.filter_map(|(id, record)| Some((Belief::find(id)?, record)))
    }
}
