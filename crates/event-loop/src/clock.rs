//! Virtual time. It moves only when something says that it has, so waiting is free.

use crate::state::State;
use crate::task::Task;
use crate::{Engine, Event, EventLoop, Host, Source};
use std::time::Duration;

impl<Job> EventLoop<Job> {
    /// The time since the program began.
    pub fn now(&self) -> Duration {
        self.state().now
    }

    /// Moves the clock on. The host keeps working even while JavaScript is busy.
    // region: pass-time
    pub fn pass_time(&self, time: Duration, engine: &mut impl Engine<Job>) {
        let end = self.now() + time;
        while let Some(task) = self.next_due_by(end) {
            if self.host == Host::Whiteboard && matches!(task.note.source, Source::Network(_)) {
                // On the board, a response fulfils its promise
                // at once. Real hosts queue a task to do that.
                self.deliver(task, engine);
            } else {
                // It is ready, but it does not run: it queues.
                self.state().fall_due(task);
            }
        }
    }
    // endregion

    /// Moves the clock on for computing that takes `time` on a fast machine.
    pub fn work(&self, time: Duration, engine: &mut impl Engine<Job>) {
        let pace = self.state().pace_of(time);
        self.pass_time(time * pace, engine);
    }

    pub(crate) fn time_until_next_due(&self) -> Option<Duration> {
        let state = self.state();
        Some(state.table.next_due()?.saturating_sub(state.now))
    }

    fn next_due_by(&self, end: Duration) -> Option<Task<Job>> {
        self.state().step_towards(end)
    }

    fn deliver(&self, Task { note, job }: Task<Job>, engine: &mut impl Engine<Job>) {
        self.state().forget(note.id);
        self.state().record(Event::Arrived { job: note.id });
        engine.run(note.id, job);
    }
}

impl<Job> State<Job> {
    /// Moves the clock to `end`, queueing each task at its own time on the way.
    pub(crate) fn advance_to(&mut self, end: Duration) {
        while let Some(task) = self.step_towards(end) {
            self.fall_due(task);
        }
    }

    /// Waits, with nothing to run.
    pub(crate) fn sleep_until(&mut self, end: Duration) {
        let since = self.now;
        if let Some(first) = self.table.next_due().filter(|_| end > since) {
            self.now = first.clamp(since, end);
            self.record(Event::Slept { since });
        }
        self.advance_to(end);
        self.woke = true;
        self.slack.rest();
    }

    /// Moves the clock as far as the next task that is due by `end`, or else to `end`.
    fn step_towards(&mut self, end: Duration) -> Option<Task<Job>> {
        let task = self.table.take_due(end);
        self.now = self
            .now
            .max(task.as_ref().map_or(end, |task| task.note.due));
        task
    }
}
