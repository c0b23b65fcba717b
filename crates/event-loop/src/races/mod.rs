//! Where real hosts can go either way. You can skip this on a first reading.
//!
//! Our clock shows a machine that never hesitates. A real one does, so two things that
//! are due at nearly the same time may swap. We ask for a choice only when two such
//! things meet, which keeps the number of runs to try small. Microtasks never race.

mod browser;
mod node;
mod node_io;

pub(crate) use node::PhaseMark;

use crate::state::State;
use crate::task::Note;
use crate::{Host, Race, Source};
use std::time::Duration;

/// How far a real machine may fall behind our clock while any one task waits.
pub const SLIP: Duration = Duration::from_millis(5);

/// How long a file operation may take.
pub const FILE_SLACK: Duration = Duration::from_millis(20);

/// The time between frames, on a screen that shows sixty a second.
pub const FRAME: Duration = Duration::from_micros(16_667);

/// Only this many tasks at the front of a queue take part in a race, and no task is
/// passed over more often. No real host is that unfair, and so every search can end.
pub(crate) const LOOKAHEAD: usize = 32;

/// How much each wait in a chain of waits may add to [`SLIP`].
const DRIFT: Duration = Duration::from_micros(500);

/// Work shorter than this is covered by [`SLIP`].
const HEAVY_WORK: Duration = Duration::from_micros(500);

/// How many times longer heavy work may take than on a fast machine.
const PACES: [u32; 3] = [1, 10, 3];

/// How much of the leeway this run has used.
#[derive(Debug, Default)]
pub(crate) struct Slack {
    pub slipped: Duration,
    slipped_before_rest: Duration,
    /// How many times in a row the usual task has been passed over.
    upsets: usize,
    worked: Duration,
    pace: Option<u32>,
}

impl Slack {
    /// A machine that has had time to sleep has caught up.
    pub fn rest(&mut self) {
        self.slipped_before_rest = self.slipped;
    }
}

impl<Job> State<Job> {
    /// The speed of the machine is chosen once, when it first could matter.
    pub(crate) fn pace_of(&mut self, work: Duration) -> u32 {
        self.slack.worked += work;
        let could_matter = self.host != Host::Whiteboard
            && self.slack.worked >= HEAVY_WORK
            && self
                .table
                .last_due()
                .is_some_and(|due| due > self.now + work);
        if self.slack.pace.is_none() && could_matter {
            self.slack.pace = Some(PACES[self.choose(PACES.len(), |_| Race::Pace)]);
        }
        self.slack.pace.unwrap_or(1)
    }

    /// Whether a slow machine could have reached `time` when ours is at `now`.
    fn may_slip(&self, task: Note, now: Duration, time: Duration) -> bool {
        let used = self.slack.slipped - task.slipped.max(self.slack.slipped_before_rest);
        time <= now || used + (time - now) <= SLIP
    }

    fn slip_to(&mut self, time: Duration) {
        self.slack.slipped += time.saturating_sub(self.now);
        self.advance_to(time);
    }

    /// Chooses between the usual task and its rivals.
    fn race(&mut self, usual: Note, rivals: &[Note]) -> Note {
        let options = if self.slack.upsets < LOOKAHEAD {
            1 + rivals.len()
        } else {
            1
        };
        let taken = self.choose(options, |option| Race::Tasks {
            usual: usual.id,
            rival: rivals[option - 1].id,
        });
        if taken == 0 {
            self.slack.upsets = 0;
            return usual;
        }
        self.slack.upsets += 1;
        rivals[taken - 1]
    }

    /// The timers, ready or not, in the order in which they usually run.
    fn timers(&self) -> impl Iterator<Item = Note> {
        self.ready()
            .chain(self.waiting())
            .filter(|task| task.source == Source::Timer)
    }

    /// Whether `timer` could run before `first`, had `first` been set a little late.
    fn may_overtake(&self, timer: Note, first: Note) -> bool {
        // The HTML Standard promises this much, and Node keeps to it too.
        let must_follow = |other: Note| other.id < timer.id && other.delay <= timer.delay;
        let set_apart = timer.parent != first.parent;
        let first_may_be_late = if timer.id < first.id {
            // Node's clock may tick between any two calls.
            set_apart || self.host == Host::Node
        } else {
            set_apart && first.waits > 0
        };
        first_may_be_late
            && !must_follow(first)
            && timer.due.abs_diff(first.due) < SLIP + DRIFT * first.waits
            && !self.timers().any(must_follow)
    }
}
