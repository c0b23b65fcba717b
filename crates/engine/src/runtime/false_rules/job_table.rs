//! The jobs of a run under false rules. The loop's queues hold a stand-in for each, so
//! that the job itself can be held back, or run before its turn.

use super::onlookers::Onlookers;
use crate::rules::{Kind, Pending, Policy, Waiting};
use crate::runtime::Job;
use event_loop::JobId;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::time::Duration;

#[derive(Default)]
pub(super) struct JobTable {
    pub pending: Pending,
    pub policies: Vec<Policy>,
    pub onlookers: Option<Onlookers>,
    jobs: BTreeMap<JobId, Job>,
    /// The microtasks and ticks whose turn has passed, and the tasks likewise.
    held: BTreeSet<JobId>,
    held_tasks: BTreeSet<JobId>,
    /// The tasks that were held through no wish of the policy, and so keep their order.
    postponed: VecDeque<JobId>,
    /// The job that each later stand-in stands for. The first has the job's own id.
    pub stand_ins: HashMap<JobId, JobId>,
    /// The job during which each job was asked for.
    parents: HashMap<JobId, JobId>,
    /// The jobs under way, innermost last.
    pub running: Vec<Turn>,
    turns: u64,
}

/// A job that is under way.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub id: JobId,
    pub kind: Kind,
    pub series: u64,
    /// How many jobs had begun before it.
    number: u64,
}

/// What a host API or a prelude says about a job that it asks for.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub kind: Kind,
    pub wait: Duration,
    /// See [`Waiting::series`]. With `None`, the job begins a series.
    pub series: Option<u64>,
    /// Microtasks of a lower rank go first. Only a prelude gives one a rank above 0.
    pub rank: u64,
}

impl JobTable {
    pub fn new(policies: Vec<Policy>, onlookers: Option<Onlookers>) -> Self {
        Self {
            policies,
            onlookers,
            ..Self::default()
        }
    }

    pub fn add(&mut self, id: JobId, request: Request, due: Duration, job: Job) {
        let (kind, parent) = (request.kind, self.running.last());
        let waiting = Waiting {
            id,
            kind,
            due,
            asked_at: self.pending.now,
            series: request.series.unwrap_or(id.0),
            parent: parent.map_or(Kind::Script, |turn| turn.kind),
            parent_turn: parent.map_or(0, |turn| turn.number),
        };
        self.parents.extend(parent.map(|turn| (id, turn.id)));
        if let Some(onlookers) = &mut self.onlookers {
            onlookers.see_request(&waiting, &self.pending);
        }
        let priority = self.policies.iter().find_map(|policy| match policy {
            Policy::Priority(priority) if kind == Kind::Microtask => Some(priority(&waiting)),
            _ => None,
        });
        self.pending
            .add(waiting, request.rank, priority.unwrap_or(0));
        self.jobs.insert(id, job);
    }

    pub fn take(&mut self, id: JobId) -> Option<(Waiting, Job)> {
        self.held.remove(&id);
        self.held_tasks.remove(&id);
        self.postponed.retain(|&other| other != id);
        Some((self.pending.remove(id)?, self.jobs.remove(&id)?))
    }

    pub fn begin(&mut self, id: JobId, kind: Kind, series: u64) {
        let number = self.turns;
        self.running.push(Turn {
            id,
            kind,
            series,
            number,
        });
        self.turns += 1;
    }

    /// The oldest job that was asked for after `mark`.
    pub fn first_after(&self, mark: JobId) -> Option<JobId> {
        let mut later = self.jobs.range(JobId(mark.0 + 1)..);
        later.next().map(|(&id, _)| id)
    }

    /// The waiting jobs that were asked for after `mark` and up to `last`, or that stem from one.
    pub fn stemming_from(&self, (mark, last): (JobId, JobId)) -> impl Iterator<Item = JobId> {
        let later = self.jobs.range(JobId(mark.0 + 1)..).map(|(&id, _)| id);
        later.filter(move |&id| {
            let lineage = std::iter::successors(Some(id), |id| self.parents.get(id).copied());
            lineage
                .inspect(|_| self.pending.visits.update(|visits| visits + 1))
                .find(|&id| id <= last)
                .is_some_and(|id| id > mark)
        })
    }

    /// The next task that a policy wants to run on top of the code that is busy.
    pub fn next_interruption(&mut self) -> Option<JobId> {
        if let Some(onlookers) = &mut self.onlookers {
            onlookers.see_busy_code(&self.pending);
        }
        self.policies.iter().find_map(|policy| match policy {
            Policy::Interrupt(picks) => Some(self.pending.ready_tasks().find(|it| picks(it))?.id),
            _ => None,
        })
    }

    /// The next job of a checkpoint.
    pub fn first_small_job(&self) -> Option<JobId> {
        let first = |kind| self.pending.first(kind).map(|job| job.id);
        first(Kind::Tick).or_else(|| first(Kind::Microtask))
    }

    /// Decides whether the job runs, now that its turn has come, and holds it if not.
    pub fn admit(&mut self, id: JobId, postpone_tasks: bool) -> bool {
        let Some(mut job) = self.pending.get(id).copied() else {
            return false;
        };
        let in_line = if job.kind.is_task() {
            // Only the loop knows when a frame or a file is ready.
            job.due = job.due.min(self.pending.now);
            self.pending.remove(id);
            self.pending.add(job, 0, 0);
            let in_line = !postpone_tasks && self.postponed.front().is_none_or(|&next| next == id);
            if !in_line && !self.postponed.contains(&id) {
                self.postponed.push_back(id);
            }
            in_line
        } else if job.kind == Kind::Arrival {
            return true;
        } else {
            self.pending
                .first(job.kind)
                .is_some_and(|next| next.id == id)
        };
        self.pending.running = self.running.last().map(|turn| turn.kind);
        if let Some(onlookers) = &mut self.onlookers {
            onlookers.see_turn(&job, &self.pending);
        }
        let admitted = in_line
            && self.policies.iter_mut().all(|policy| match policy {
                Policy::Gate(may_run) => may_run(&job, &self.pending),
                _ => true,
            });
        match (admitted, job.kind.is_task()) {
            (true, _) => {}
            (false, true) => drop(self.held_tasks.insert(id)),
            (false, false) => drop(self.held.insert(id)),
        }
        admitted
    }

    /// Lets go of the held jobs that could be next.
    pub fn release(&mut self) -> Vec<(JobId, Kind)> {
        let firsts = [Kind::Tick, Kind::Microtask].map(|kind| self.pending.first(kind));
        let small = firsts.into_iter().flatten();
        let small = small.filter(|job| self.held.remove(&job.id));
        let tasks = std::mem::take(&mut self.held_tasks).into_iter();
        let small = small.map(|job| (job.id, job.kind));
        small.chain(tasks.map(|id| (id, Kind::Task))).collect()
    }

    pub fn holds_any(&self) -> bool {
        !self.held.is_empty() || !self.held_tasks.is_empty()
    }
}
