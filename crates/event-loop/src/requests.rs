//! What a running program can ask of its host. None of these runs anything.

use crate::races::FRAME;
use crate::state::State;
use crate::task::{Note, Task};
use crate::{Event, EventLoop, Host, JobId, Queue, Source, browser};
use std::time::Duration;

const MILLISECOND: Duration = Duration::from_millis(1);

impl<Job> EventLoop<Job> {
    /// Queues a promise callback, or one given to `queueMicrotask`.
    pub fn queue_microtask(&self, job: Job) -> JobId {
        let id = self.state().admit_to(Queue::Microtask);
        self.microtasks.push((id, job));
        id
    }

    /// `process.nextTick`. Only Node's loop ever looks at this queue.
    pub fn queue_tick(&self, job: Job) -> JobId {
        let id = self.state().admit_to(Queue::NextTick);
        self.ticks.push((id, job));
        id
    }

    /// `setTimeout`, or the first round of `setInterval`.
    pub fn set_timer(&self, delay: Duration, job: Job) -> JobId {
        let mut state = self.state();
        let now = state.now;
        let note = state.timer(delay, now);
        state.add(Task { note, job })
    }

    /// The next round of the interval that is running.
    pub fn repeat_timer(&self, period: Duration, job: Job) -> JobId {
        let mut state = self.state();
        let (round, began) = (state.running, state.began);
        // Node counts from the start of the callback, so its intervals drift.
        let mut note = state.timer(period, began);
        if self.host == Host::Browser && !note.delay.is_zero() {
            // Chromium keeps to the first beat, and skips those that it has missed.
            let into_beat = began.saturating_sub(round.due).as_nanos() % note.delay.as_nanos();
            note.due -= Duration::from_nanos_u128(into_beat);
            (note.parent, note.waits) = (round.parent, round.waits);
        }
        state.add(Task { note, job })
    }

    /// Asks for any other task, `delay` from now. The host times frames and idle
    /// callbacks itself.
    pub fn queue_task(&self, source: Source, delay: Duration, job: Job) -> JobId {
        let mut state = self.state();
        let mut note = state.note(source, delay);
        match source {
            Source::Frame => note.due = state.next_frame(),
            // Chromium's idle periods begin when a frame is done.
            Source::Idle => note.due = state.now + FRAME / 2 + MILLISECOND,
            _ => {}
        }
        state.add(Task { note, job })
    }

    /// Calls off a task, even one that is already in the queue.
    pub fn cancel(&self, task: JobId) {
        self.state().cancel(task);
    }

    /// Node's `ref` and `unref`: whether to stay alive just for this task.
    pub fn set_keeps_alive(&self, task: JobId, keeps_alive: bool) {
        self.state().set_keeps_alive(task, keeps_alive);
    }

    /// Whether any task is left that the host would wait for.
    pub fn is_alive(&self) -> bool {
        self.state().is_alive()
    }
}

impl<Job> State<Job> {
    fn admit_to(&mut self, queue: Queue) -> JobId {
        let job = self.new_id();
        self.record(Event::Queued {
            job,
            queue,
            ahead_of: 0,
        });
        job
    }

    fn note(&mut self, source: Source, delay: Duration) -> Note {
        Note {
            id: self.new_id(),
            source,
            delay,
            due: self.now + delay,
            parent: self.running.id,
            nesting_level: 0,
            waits: self.running.waits + u32::from(!self.running.delay.is_zero()),
            answers_input: self.running.source == Source::User,
            slipped: self.slack.slipped,
            polls: self.polls,
        }
    }

    fn timer(&mut self, delay: Duration, start: Duration) -> Note {
        let nesting_level = self.running.nesting_level;
        let (start, delay) = match self.host {
            Host::Whiteboard => (start, delay),
            Host::Browser => (start, browser::clamp(delay, nesting_level)),
            // Node's clock counts whole milliseconds, and it has no zero delay.
            Host::Node => {
                let fraction = Duration::from_nanos((start.subsec_nanos() % 1_000_000).into());
                (start - fraction, delay.max(MILLISECOND))
            }
        };
        Note {
            due: start + delay,
            nesting_level: nesting_level.saturating_add(1),
            ..self.note(Source::Timer, delay)
        }
    }

    fn next_frame(&mut self) -> Duration {
        let next_beat = self.last_frame.map(|last| last + FRAME);
        let due = match (self.running.source, next_beat) {
            // Chromium shows the effect of a click without delay.
            (Source::User, _) => self.now,
            (Source::Frame, Some(beat)) => beat.max(self.now),
            // A program cannot know where the screen is in its beat. We say halfway.
            _ => self.now + FRAME / 2,
        };
        self.last_frame = Some(due);
        due
    }
}
