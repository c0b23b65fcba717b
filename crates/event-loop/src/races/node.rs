//! Node's clock may tick at any moment. `node_io.rs` has the races of its poll phase.

use super::SLIP;
use super::node_io::is_file_that_may_outlast;
use crate::state::State;
use crate::task::Note;
use crate::{EventLoop, JobId, Phase};
use std::time::Duration;

/// How things stood when a phase began.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PhaseMark {
    /// Node reads its clock once for a whole timers phase.
    now: Duration,
    last_id: JobId,
    is_first: bool,
    /// Whether a timer that looks due might really be just short of it.
    in_doubt: bool,
    /// Whether the last timers phase left such a timer behind.
    left_one: bool,
    /// Whether the latest immediate threw.
    restarted: bool,
    /// Of the timers that have run, the one that was set first.
    oldest_fired: Option<JobId>,
    /// The task that ran last before the phase.
    pub(super) running: JobId,
    /// The latest job at the last moment when the loop had nothing to do but wait for I/O.
    pub(super) last_id_when_idle: JobId,
}

impl<Job> EventLoop<Job> {
    /// Node starts its check phase again after an immediate throws. If that was the last
    /// one, it goes straight on to those that were meant for the next round.
    pub fn restart_check_phase(&self) {
        self.state().mark.restarted = true;
    }
}

impl<Job> State<Job> {
    pub(crate) fn mark_phase(&mut self, phase: Phase) {
        self.mark = PhaseMark {
            now: self.now,
            last_id: self.last_id,
            is_first: self.phase.is_none(),
            in_doubt: self.mark.left_one,
            left_one: self.mark.left_one && phase != Phase::Timers,
            restarted: false,
            oldest_fired: self.mark.oldest_fired,
            running: self.running.id,
            last_id_when_idle: self.mark.last_id_when_idle,
        };
        self.phase = Some(phase);
    }

    pub(super) fn predates_phase(&self, task: Note) -> bool {
        task.id <= self.mark.last_id
    }

    /// The next immediate of this check phase, if it has another.
    pub(crate) fn next_immediate(&mut self) -> Option<Note> {
        let next = self.immediates().next()?;
        if std::mem::take(&mut self.mark.restarted) && !self.predates_phase(next) {
            self.mark.last_id = self.last_id;
        }
        self.predates_phase(next).then_some(next)
    }

    /// The next timer of this timers phase, if it has another.
    pub(crate) fn next_node_timer(&mut self) -> Option<Note> {
        let first = self.timers().find(|&timer| self.predates_phase(timer))?;
        if !self.makes_this_phase(first) {
            return None;
        }
        let may_go_first = |&timer: &Note| {
            self.predates_phase(timer)
                && (self.may_overtake(timer, first) || self.may_end_a_quicker_chain(timer, first))
        };
        let rivals: Vec<Note> = self.timers().filter(may_go_first).collect();
        let chosen = self.race(first, &rivals);
        if chosen.due > self.mark.now {
            self.slip_to(chosen.due);
            self.mark.now = chosen.due;
            self.woke = true;
        }
        self.mark.in_doubt |= self.woke;
        self.mark.oldest_fired = Some(self.mark.oldest_fired.unwrap_or(chosen.id).min(chosen.id));
        Some(chosen)
    }

    /// Two waits of 10 ms can beat one of 20 ms that was set just after the first of them,
    /// since the clock may have ticked between those two calls.
    fn may_end_a_quicker_chain(&self, timer: Note, first: Note) -> bool {
        let began_earlier = self
            .mark
            .oldest_fired
            .is_some_and(|oldest| oldest < first.id);
        let set_late = Note { waits: 1, ..first };
        timer.waits > 0
            && began_earlier
            && timer.due < first.due + SLIP
            && self.may_overtake(timer, set_late)
    }

    /// Whether `timer` runs now, or only after the other phases have had their turn.
    fn makes_this_phase(&mut self, timer: Note) -> bool {
        let PhaseMark {
            now,
            is_first,
            in_doubt,
            ..
        } = self.mark;
        let is_due = timer.due <= now;
        let could_differ = if is_due {
            in_doubt && timer.due + SLIP > now
        } else {
            self.may_slip(timer, now, timer.due)
        };
        // The poll phase has its own race between a file and a timer that is yet to fall due.
        let is_rival =
            |&task: &Note| is_due || is_first || !is_file_that_may_outlast(task, timer.due);
        let other_work = self.immediates().chain(self.io().filter(is_rival)).next();
        let Some(other) = other_work.filter(|_| could_differ) else {
            return is_due;
        };
        // Starting the loop usually takes Node into the next millisecond.
        let usually_runs = is_due || (is_first && timer.delay <= Duration::from_millis(1));
        let winner = if usually_runs {
            self.race(timer, &[other])
        } else {
            self.race(other, &[timer])
        };
        self.mark.left_one = is_due && winner.id != timer.id;
        winner.id == timer.id
    }
}
