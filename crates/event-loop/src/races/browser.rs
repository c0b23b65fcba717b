//! A browser may take its next task from any source that has one ready.

use super::{DRIFT, FRAME, SLIP};
use crate::Source;
use crate::state::State;
use crate::task::Note;
use std::time::Duration;

/// The longest that a quiet page waits for an idle period.
const IDLE_SLACK: Duration = Duration::from_millis(50);

impl<Job> State<Job> {
    /// Decides which task goes next, and moves the clock to its time.
    pub(crate) fn settle_browser_race(&mut self, usual: Note) -> Note {
        let busy = self.ready().any(|task| task.source != Source::Idle);
        let rivals = self.browser_rivals(usual, busy);
        let chosen = self.race(usual, &rivals);
        let time = if chosen.id == usual.id {
            chosen.due
        } else {
            earliest(chosen)
        };
        if busy {
            self.slip_to(time);
        } else {
            self.sleep_until(time);
        }
        chosen
    }

    fn browser_rivals(&self, usual: Note, busy: bool) -> Vec<Note> {
        // Only the first task of each source can be next.
        let mut firsts: Vec<Note> = Vec::new();
        let mut rivals = Vec::new();
        // Here `for_each` is much quicker than a `for` loop.
        self.ready().chain(self.waiting()).for_each(|task| {
            match firsts.iter().find(|first| first.source == task.source) {
                None => firsts.push(task),
                Some(&first) if task.source == Source::Timer && self.may_overtake(task, first) => {
                    rivals.push(task);
                }
                Some(_) => {}
            }
        });
        let horizon = firsts.iter().map(|&task| latest(task).max(self.now)).min();
        rivals.extend(firsts);
        rivals.retain(|&task| {
            let in_time = if busy {
                match task.source {
                    Source::Idle => false,
                    // Drawing one frame can take until the next is due.
                    Source::Frame if self.slack.upsets == 0 => true,
                    _ => self.may_slip(task, self.now, earliest(task)),
                }
            } else {
                Some(earliest(task)) <= horizon
            };
            in_time && task.id != usual.id
        });
        rivals
    }
}

fn earliest(task: Note) -> Duration {
    match task.source {
        Source::Frame => task.due.saturating_sub(FRAME / 2),
        Source::Idle => Duration::ZERO,
        _ => task.due,
    }
}

fn latest(task: Note) -> Duration {
    task.due
        + match task.source {
            Source::Frame => FRAME / 2 + SLIP,
            Source::Idle => IDLE_SLACK,
            _ => SLIP + DRIFT * task.waits,
        }
}
