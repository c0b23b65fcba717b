//! In a survey, policies are asked about the true run but not obeyed.

use crate::rules::{Kind, Pending, Policy, Sign, Survey, Waiting};
use std::sync::Arc;

pub(super) struct Onlookers {
    survey: Arc<Survey>,
    /// The policies that have not objected yet, each with its index in the survey.
    policies: Vec<(usize, Policy)>,
}

impl Onlookers {
    pub fn new(survey: &Arc<Survey>) -> Self {
        let makers = survey.policies.iter().enumerate();
        let policies = makers.filter_map(|(index, make)| Some((index, make.as_ref()?())));
        Self {
            survey: Arc::clone(survey),
            policies: policies.collect(),
        }
    }

    /// `job` has been asked for, and is not yet among the `pending`.
    pub fn see_request(&mut self, job: &Waiting, pending: &Pending) {
        let small = [Kind::Microtask, Kind::Tick];
        if small.contains(&job.kind) && small.iter().any(|&kind| pending.first(kind).is_some()) {
            self.survey.note_sign(Sign::RivalMicrotasks);
        }
        if job.kind == Kind::Timer && job.due <= job.asked_at {
            self.survey.note_sign(Sign::ZeroDelay);
        }
        // Until a priority objects, the last in the queue has the lowest, and is the one to pass.
        if let Some(last) = (pending.last(job.kind)).filter(|_| job.kind == Kind::Microtask) {
            self.hear_objections(|policy| match policy {
                Policy::Priority(priority) => priority(job) > priority(last),
                _ => false,
            });
        }
    }

    /// `job` is about to run.
    pub fn see_turn(&mut self, job: &Waiting, pending: &Pending) {
        self.hear_objections(|policy| match policy {
            Policy::Gate(may_run) => !may_run(job, pending),
            _ => false,
        });
    }

    /// Code has kept the thread busy.
    pub fn see_busy_code(&mut self, pending: &Pending) {
        self.hear_objections(|policy| match policy {
            Policy::Interrupt(interrupts) => pending.ready_tasks().any(*interrupts),
            Policy::StopClock => true,
            _ => false,
        });
    }

    fn hear_objections(&mut self, mut objects: impl FnMut(&mut Policy) -> bool) {
        for (index, _) in self.policies.extract_if(.., |(_, policy)| objects(policy)) {
            self.survey.note_objection(index);
        }
    }
}
