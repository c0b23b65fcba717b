//! Node's clock may tick at any moment, and its files take as long as they take.

use super::{FILE_SLACK, SLIP};
use crate::state::State;
use crate::task::Note;
use crate::{EventLoop, JobId, Phase, Race, Source};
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
}

impl<Job> EventLoop<Job> {
    /// Node starts its check phase again after an immediate throws. If that was the last
    /// one, it goes straight on to those that were meant for the next round.
    pub fn restart_check_phase(&self) {
        self.state().mark.restarted = true;
    }

    /// How many steps of an unfinished file operation are over: usually one for each round.
    pub fn steps_taken(&self, file: JobId) -> u32 {
        let mut state = self.state();
        let task = state.io().find(|task| task.id == file);
        let Some(Note {
            source: Source::File { steps },
            polls,
            ..
        }) = task
        else {
            return 0;
        };
        let most = (state.polls - polls).min(u64::from(steps) - 1) as usize;
        let (usual, rival) = (file, state.running.id);
        (most - state.choose(most + 1, |_| Race::Tasks { usual, rival })) as u32
    }

    /// Whether the step that a file operation is at has had its effect. Another thread
    /// carries it out, so that can happen while JavaScript is running.
    pub fn step_has_happened(&self, file: JobId) -> bool {
        let mut state = self.state();
        let Some(task) = state.io().find(|task| task.id == file) else {
            return false;
        };
        let (waited, running) = (state.now - task.due, state.running);
        if waited >= FILE_SLACK {
            return true;
        }
        let (usual, rival) = if waited > SLIP {
            (task, running)
        } else {
            (running, task)
        };
        state.race(usual, &[rival]).id == file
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
        };
        self.phase = Some(phase);
    }

    fn predates_phase(&self, task: Note) -> bool {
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
        let may_go_first =
            |&timer: &Note| self.predates_phase(timer) && self.may_overtake(timer, first);
        let rivals: Vec<Note> = self.timers().filter(may_go_first).collect();
        let chosen = self.race(first, &rivals);
        if chosen.due > self.mark.now {
            self.slip_to(chosen.due);
            self.mark.now = chosen.due;
            self.woke = true;
        }
        self.mark.in_doubt |= self.woke;
        Some(chosen)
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
        let other_work = self.immediates().chain(self.io()).next();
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

    /// The next file operation or response that this poll phase finds finished.
    pub(crate) fn next_finished_io(&mut self) -> Option<Note> {
        let mut finished: Vec<Note> = Vec::new();
        for task in self.io().filter(|&task| self.may_have_finished(task)) {
            let is_file = matches!(task.source, Source::File { .. });
            if is_file || finished.iter().all(|earlier| earlier.source != task.source) {
                finished.push(task);
            }
        }
        let (&usual, others) = finished.split_first()?;
        let mut rivals = others.to_vec();
        // Or else none has finished yet, and something later in the round gets in first.
        let bystander = self
            .bystander(usual)
            .filter(|_| !finished.iter().any(is_message));
        rivals.extend(bystander);
        let chosen = self.race(usual, &rivals);
        if bystander.is_none_or(|bystander| bystander.id != chosen.id) {
            return Some(chosen);
        }
        if chosen.due > self.now {
            self.sleep_until(chosen.due);
        }
        None
    }

    fn may_have_finished(&self, task: Note) -> bool {
        match task.source {
            Source::File { steps } => self.polls >= task.polls + u64::from(steps),
            _ => self.predates_phase(task),
        }
    }

    /// The first thing that would run if `slow` took as long as it may.
    fn bystander(&self, slow: Note) -> Option<Note> {
        let is_file = matches!(slow.source, Source::File { .. });
        let deadline = slow.due + if is_file { FILE_SLACK } else { SLIP };
        let unfinished = self
            .io()
            .filter(|&task| task.source != slow.source || is_file);
        let unfinished = unfinished.filter(|&task| !self.may_have_finished(task));
        let mut others = self
            .immediates()
            .chain(self.ready())
            .chain(unfinished)
            .chain(self.waiting());
        // After a long block the work is done for certain, unless it has steps left.
        let may_lag = self.now < deadline || matches!(slow.source, Source::File { steps: 2.. });
        others
            .next()
            .filter(|other| may_lag && other.due <= deadline.max(self.now))
    }
}

/// A message is in its port from the moment that it is posted, so it is never late.
fn is_message(task: &Note) -> bool {
    matches!(task.source, Source::Message(_))
}
