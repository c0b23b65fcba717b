//! What a policy can see: the jobs that are still to run.

use event_loop::JobId;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The program's top level.
    Script,
    Microtask,
    /// A `process.nextTick` callback.
    Tick,
    Timer,
    Immediate,
    /// Any other task.
    Task,
    /// A response on the whiteboard, which waits in no queue. No policy is asked about it.
    Arrival,
}

impl Kind {
    pub fn is_task(self) -> bool {
        matches!(self, Self::Timer | Self::Immediate | Self::Task)
    }
}

/// A job that has been asked for and has not run.
#[derive(Debug, Clone, Copy)]
pub struct Waiting {
    pub id: JobId,
    pub kind: Kind,
    /// When it is ready. A timer with no delay is ready at once, on every host.
    pub due: Duration,
    /// The kind of job that asked for it.
    pub parent: Kind,
    /// How many jobs had begun before that one.
    pub parent_turn: u64,
}

/// Its place among the jobs of its kind.
type Place = (Kind, Reverse<u64>, JobId);

/// Every job that waits, including the one whose turn it is.
#[derive(Default)]
pub struct Scene {
    pub(crate) now: Duration,
    newest: JobId,
    jobs: HashMap<JobId, (Waiting, Place)>,
    places: BTreeSet<Place>,
    deadlines: BTreeSet<(Duration, JobId)>,
}

impl Scene {
    /// The latest job to have been asked for.
    pub fn newest(&self) -> JobId {
        self.newest
    }

    pub fn get(&self, id: JobId) -> Option<&Waiting> {
        self.jobs.get(&id).map(|(job, _)| job)
    }

    /// The oldest job of this kind, unless a priority says otherwise.
    pub fn first(&self, kind: Kind) -> Option<&Waiting> {
        let start = (kind, Reverse(u64::MAX), JobId::SCRIPT);
        let &(found, _, id) = self.places.range(start..).next()?;
        self.get(id).filter(|_| found == kind)
    }

    /// The tasks that are ready, in the order in which they became so.
    pub fn ready_tasks(&self) -> impl Iterator<Item = &Waiting> {
        let ready = self.deadlines.iter().take_while(|task| task.0 <= self.now);
        ready.filter_map(|&(_, id)| self.get(id))
    }

    pub fn has_ready_task(&self) -> bool {
        self.ready_tasks().next().is_some()
    }

    pub(crate) fn add(&mut self, job: Waiting, priority: u64) {
        let place = (job.kind, Reverse(priority), job.id);
        self.newest = self.newest.max(job.id);
        self.jobs.insert(job.id, (job, place));
        self.places.insert(place);
        if job.kind.is_task() {
            self.deadlines.insert((job.due, job.id));
        }
    }

    pub(crate) fn remove(&mut self, id: JobId) -> Option<Waiting> {
        let (job, place) = self.jobs.remove(&id)?;
        self.places.remove(&place);
        self.deadlines.remove(&(job.due, id));
        Some(job)
    }
}
