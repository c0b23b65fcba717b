//! What a policy can see: the jobs that are still to run.

use event_loop::JobId;
use std::cell::Cell;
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
    /// The answer to a request, or its body.
    Response,
    Message,
    /// A real click.
    Click,
    Frame,
    /// Any other task.
    Task,
    /// A response on the whiteboard, which waits in no queue. No policy is asked about it.
    Arrival,
}

impl Kind {
    pub fn is_task(self) -> bool {
        !matches!(
            self,
            Self::Script | Self::Microtask | Self::Tick | Self::Arrival
        )
    }
}

/// A job that has been asked for and has not run.
#[derive(Debug, Clone, Copy)]
pub struct Waiting {
    pub id: JobId,
    pub kind: Kind,
    /// When it is ready. A timer with no delay is ready at once, on every host.
    pub due: Duration,
    pub asked_at: Duration,
    /// What it is part of: all rounds of an interval share a number, and so do a response and
    /// its body. Among jobs of one kind, what was begun later has a higher number.
    pub series: u64,
    /// The kind of job that asked for it.
    pub parent: Kind,
    /// How many jobs had begun before that one.
    pub parent_turn: u64,
}

/// Its place among the jobs of its kind: by rank, then by priority, then by age.
type Place = (Kind, u64, Reverse<u64>, JobId);

/// Every job that waits, including the one whose turn it is.
#[derive(Default)]
pub struct Pending {
    pub(crate) now: Duration,
    /// The job on top of which the next one would run, if any.
    pub(crate) running: Option<Kind>,
    /// How many jobs [`Self::all`] has handed out since the run was last charged for them.
    pub(crate) visits: Cell<u64>,
    newest: JobId,
    jobs: HashMap<JobId, (Waiting, Place)>,
    places: BTreeSet<Place>,
    deadlines: BTreeSet<(Duration, JobId)>,
}

impl Pending {
    /// The latest job to have been asked for.
    pub fn newest(&self) -> JobId {
        self.newest
    }

    pub fn get(&self, id: JobId) -> Option<&Waiting> {
        self.jobs.get(&id).map(|(job, _)| job)
    }

    /// The oldest job of this kind, unless a priority says otherwise.
    pub fn first(&self, kind: Kind) -> Option<&Waiting> {
        self.in_order(kind).next()
    }

    /// The job of this kind whose turn comes last.
    pub(crate) fn last(&self, kind: Kind) -> Option<&Waiting> {
        self.in_order(kind).next_back()
    }

    /// Every job of this kind. A policy that goes through them uses up steps.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Waiting> {
        (self.in_order(kind)).inspect(|_| self.visits.update(|visits| visits + 1))
    }

    /// The kind of job that is under way. Microtasks can run in the middle of a browser's own
    /// task, such as between two listeners.
    pub fn running(&self) -> Option<Kind> {
        self.running
    }

    /// The tasks that are ready, in the order in which they became so.
    pub fn ready_tasks(&self) -> impl Iterator<Item = &Waiting> {
        let ready = self.deadlines.iter().take_while(|task| task.0 <= self.now);
        ready.filter_map(|&(_, id)| self.get(id))
    }

    pub fn has_ready_task(&self) -> bool {
        self.ready_tasks().next().is_some()
    }

    fn in_order(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Waiting> {
        let start = (kind, 0, Reverse(u64::MAX), JobId::SCRIPT);
        let end = (kind, u64::MAX, Reverse(0), JobId(u64::MAX));
        let places = self.places.range(start..=end);
        places.filter_map(|place| self.get(place.3))
    }

    pub(crate) fn add(&mut self, job: Waiting, rank: u64, priority: u64) {
        let place = (job.kind, rank, Reverse(priority), job.id);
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
