//! Diagnoses each wrong answer in the light of the rest of that learner's sheet.

use crate::{Graded, Learner, Outcome, Syllabus};
use engine::Options;
use grader::Key;
use grader::beliefs::Belief;
use grader::evidence::{Evidence, Profile};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub(super) fn weigh(learners: &mut [Learner], syllabus: &Syllabus, options: &Options) {
    let refuted = refuted_by_right_answers(learners, syllabus, options);
    // Learners who gave one answer and get one diagnosis still share its feedback.
    let mut shared = HashMap::new();
    for learner in learners {
        let mut graded = Vec::new();
        for (exercise, outcome) in &mut learner.answers {
            if let Outcome::Graded(it) = outcome {
                graded.push((
                    refuted.get(exercise).filter(|_| it.mark.verdict.is_right()),
                    it,
                ));
            }
        }
        let evidence = graded
            .iter()
            .map(|(right, it)| right.unwrap_or(&it.mark.evidence));
        let diagnoses = Profile::diagnose_together(&Vec::from_iter(evidence));
        for ((_, it), diagnosis) in graded.into_iter().zip(diagnoses) {
            if it.mark.diagnosis != diagnosis {
                let entry = shared.entry((Arc::as_ptr(it), diagnosis.ids(), diagnosis.opening(0)));
                // The original is kept too, so that its address is not used again.
                let (_, changed) = entry.or_insert_with(|| {
                    let mut changed = Graded::clone(it);
                    changed.mark.set_diagnosis(diagnosis);
                    (Arc::clone(it), Arc::new(changed))
                });
                *it = Arc::clone(changed);
            }
        }
    }
}

/// By exercise, what a right answer says against the beliefs that are in question: those
/// that fit a wrong answer of someone who got this one right.
fn refuted_by_right_answers(
    learners: &[Learner],
    syllabus: &Syllabus,
    options: &Options,
) -> HashMap<Arc<str>, Evidence> {
    let mut tested = HashMap::new();
    let mut in_question = HashMap::<_, HashSet<_>>::new();
    for learner in learners {
        let marks = || (learner.answers.iter()).filter_map(|(id, it)| Some((id, it.mark()?)));
        let mut suspects = HashSet::new();
        for (exercise, mark) in marks().filter(|it| !it.1.verdict.is_right()) {
            suspects.extend(mark.evidence.suspects().map(|belief| belief.id));
            tested.entry(exercise).or_insert(&mark.evidence);
        }
        for (exercise, _) in marks().filter(|it| it.1.verdict.is_right() && !suspects.is_empty()) {
            in_question.entry(exercise).or_default().extend(&suspects);
        }
    }
    let refuted = |(&exercise, ids): (&&Arc<str>, &HashSet<&str>)| {
        let evidence = match tested.get(exercise) {
            // A wrong answer to it has had every belief replayed already.
            Some(wrong) => Evidence::against(wrong.tested()),
            None => {
                let key = Key::new(syllabus.setting.program(exercise).ok()?, options).ok()?;
                key.evidence_against(&Vec::from_iter(
                    ids.iter().filter_map(|id| Belief::find(id)),
                ))
            }
        };
        Some((Arc::clone(exercise), evidence))
    };
    engine::pool::in_parallel(|| in_question.par_iter().filter_map(refuted).collect())
}
