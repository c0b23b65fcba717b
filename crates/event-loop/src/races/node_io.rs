//! Node's files take as long as they take. Other threads do the work, and each step of an
//! operation needs a round of the loop to start the next.

use super::{FILE_SLACK, SLIP};
use crate::state::State;
use crate::task::Note;
use crate::{EventLoop, JobId, Race, Source};
use std::time::Duration;

/// How long a file operation of several steps usually takes.
const WHOLE_FILE: Duration = Duration::from_millis(1);

impl<Job> EventLoop<Job> {
    /// How many steps of an unfinished file operation are over: usually one for each round.
    pub fn steps_taken(&self, file: JobId) -> u64 {
        let mut state = self.state();
        let Some(task) = state.io().find(|task| task.id == file) else {
            return 0;
        };
        let all_but_last = steps(task).saturating_sub(1);
        let rounds = (state.polls - task.polls).min(all_but_last);
        let most = if state.has_had_idle_rounds(task) {
            all_but_last
        } else {
            rounds
        };
        let (usual, rival) = (file, state.running.id);
        let option = state.choose(most as usize + 1, |_| Race::Tasks { usual, rival });
        (rounds + option as u64) % (most + 1)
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
    /// The next file operation or response that this poll phase finds finished.
    pub(crate) fn next_finished_io(&mut self) -> Option<Note> {
        let is_idle = self.pressing_work().is_none();
        if is_idle {
            self.mark.last_id_when_idle = self.last_id;
        }
        let finished = self.may_have_finished();
        let first = *finished.first()?;
        // Skipping idle rounds waits for a fresh phase, so that a trace shows the loop go round.
        let skips_rounds = is_idle && self.running.id == self.mark.running;
        let chosen = if self.has_had_its_rounds(first) || skips_rounds {
            // Or else none has finished yet, and something later in the round gets in first.
            let bystander = self
                .bystander(first)
                .filter(|_| !finished.iter().any(is_message));
            let mut rivals: Vec<Note> = finished.iter().copied().chain(bystander).collect();
            // Reading or writing a whole file usually takes longer than the shortest timer.
            let is_quicker =
                |other: Note| other.source == Source::Timer && other.due <= first.due + WHOLE_FILE;
            if steps(first) > 1 && bystander.is_some_and(is_quicker) {
                rivals.rotate_right(1);
            }
            self.race(rivals[0], &rivals[1..])
        } else {
            self.race(self.pressing_work()?, &finished)
        };
        if finished.iter().any(|task| task.id == chosen.id) {
            self.polls = self.polls.max(last_round(chosen));
            return Some(chosen);
        }
        if chosen.due > self.now {
            self.sleep_until(chosen.due);
        }
        None
    }

    /// Something that the loop runs in this round, however long its I/O takes.
    fn pressing_work(&self) -> Option<Note> {
        let messages = self.io().filter(is_message);
        self.immediates().chain(self.ready()).chain(messages).next()
    }

    /// What could be next, the likeliest first.
    fn may_have_finished(&self) -> Vec<Note> {
        let mut finished: Vec<Note> = Vec::new();
        for task in self.io() {
            let is_next = if is_file(task) {
                self.has_had_its_rounds(task) || self.has_had_idle_rounds(task)
            } else {
                self.predates_phase(task)
                    && finished.iter().all(|earlier| earlier.source != task.source)
            };
            finished.extend(is_next.then_some(task));
        }
        finished.sort_by_key(|&task| last_round(task).max(self.polls));
        finished
    }

    fn has_had_its_rounds(&self, task: Note) -> bool {
        self.polls >= last_round(task)
    }

    /// An idle loop goes round as often as it likes, and we do not play those rounds out.
    fn has_had_idle_rounds(&self, task: Note) -> bool {
        task.id <= self.mark.last_id_when_idle
    }

    /// The first thing that would run if `slow` took as long as it may.
    fn bystander(&self, slow: Note) -> Option<Note> {
        let deadline = slow.due + if is_file(slow) { FILE_SLACK } else { SLIP };
        let newcomers = self.io().filter(|&task| {
            !is_file(task) && task.source != slow.source && !self.predates_phase(task)
        });
        let mut others = self
            .immediates()
            .chain(self.ready())
            .chain(newcomers)
            .chain(self.waiting());
        // After a long block the work is done for certain, unless it has steps left.
        let may_lag = self.now < deadline || steps(slow) > 1;
        others
            .next()
            .filter(|other| may_lag && other.due <= deadline.max(self.now))
    }
}

pub(super) fn is_file_that_may_outlast(task: Note, time: Duration) -> bool {
    is_file(task) && time <= task.due + FILE_SLACK
}

fn is_file(task: Note) -> bool {
    matches!(task.source, Source::File { .. })
}

/// A message is in its port from the moment that it is posted, so it is never late.
fn is_message(task: &Note) -> bool {
    matches!(task.source, Source::Message(_))
}

fn steps(task: Note) -> u64 {
    match task.source {
        Source::File { steps } => steps.into(),
        _ => 0,
    }
}

/// The first round in which `task` can finish.
fn last_round(task: Note) -> u64 {
    task.polls + steps(task)
}
