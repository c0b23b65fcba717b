//! A record of what the loop did, for whoever wants to explain or draw it.

use crate::{Choice, EventLoop, JobId};
use std::time::Duration;

/// One thing that happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// The host began to wait for a timer, a response or the like.
    Started { job: JobId, due: Duration },
    /// A job joined a queue, in front of the last `ahead_of` jobs in it.
    Queued {
        job: JobId,
        queue: Queue,
        ahead_of: usize,
    },
    /// A job left its queue in order to run.
    Taken { job: JobId, queue: Queue },
    /// On the whiteboard, a response arrived and the host dealt with it on the spot.
    Arrived { job: JobId },
    /// A job was called off before it ran.
    Cancelled { job: JobId },
    /// With nothing to run, the loop waited until this event's time.
    Slept { since: Duration },
    /// Node moved on to another phase.
    PhaseBegan { phase: Phase },
    /// A real host could have gone another way here.
    Chose(Choice),
}

/// A place where jobs that are ready wait for their turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    /// Promise callbacks and `queueMicrotask`.
    Microtask,
    /// Node's `process.nextTick` callbacks.
    NextTick,
    /// Tasks. Under Node, only timers.
    Callback,
    /// What Node's poll phase runs.
    Io,
    /// What Node's check phase runs.
    Immediate,
}

/// A part of one round of Node's loop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Timers that have fallen due.
    Timers,
    /// Files and responses.
    Poll,
    /// Immediates.
    Check,
}

impl<Job> EventLoop<Job> {
    /// Starts keeping events. Until then none are kept, so a long run takes no memory.
    pub fn keep_events(&self) {
        self.state().events.get_or_insert_default();
    }

    /// Hands over the events since the last call, each with its time.
    pub fn take_events(&self) -> Vec<(Duration, Event)> {
        self.state()
            .events
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }
}
