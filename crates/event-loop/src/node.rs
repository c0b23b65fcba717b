//! Node's loop: a round of phases, each with a queue of its own.
//!
//! <https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop>
//!
//! **Left out:** the phases for pending and close callbacks, which serve sockets.

use crate::state::State;
use crate::task::{Source, Task};
use crate::{Engine, Event, EventLoop, Outcome, Phase, Queue};
use std::collections::HashMap;

/// Node has at least this many callbacks of its own in its first poll phase.
const START_UP_CHORES: u32 = 3;

impl<Job> EventLoop<Job> {
    // region: node-turn
    pub(crate) fn node_turn(&self, engine: &mut impl Engine<Job>) -> bool {
        // Node exits when nothing is left to keep it alive.
        if !self.state().is_alive() {
            return false;
        }
        // Timers that are already due run before the first round.
        if self.state().phase.is_none() {
            self.run_phase(Phase::Timers, engine);
        }
        self.run_phase(Phase::Poll, engine); // Wait for I/O.
        self.run_phase(Phase::Check, engine); // `setImmediate`
        self.run_phase(Phase::Timers, engine); // `setTimeout`
        true
    }
    // endregion

    // region: node-phase
    fn run_phase(&self, phase: Phase, engine: &mut impl Engine<Job>) {
        // A phase runs only what was there when it began. What
        // its own callbacks add has to wait for the next round.
        self.state().begin_phase(phase);
        // A tick that threw leaves the rest waiting. They get a
        // turn after each start-up chore, and after each poll.
        if phase == Phase::Poll && self.state().polls == 1 {
            (0..START_UP_CHORES).for_each(|_| self.clean_up(engine));
        }
        let mut last = Outcome::Returned;
        while let Some(task) = self.next_in_phase(phase) {
            last = self.run_task(task, engine);
            // After an uncaught error that a listener has dealt
            // with, Node goes straight on to the next callback.
            if last == Outcome::Returned {
                self.clean_up(engine);
            }
        }
        if last == Outcome::Threw || phase == Phase::Poll {
            self.clean_up(engine);
        }
    }
    // endregion

    /// Node's `processTicksAndRejections`.
    // region: node-checkpoint
    pub(crate) fn node_checkpoint(&self, engine: &mut impl Engine<Job>) {
        loop {
            // All `nextTick` callbacks go first, new ones too.
            while let Some(tick) = self.ticks.pop() {
                let outcome = self.run_small_job(Queue::NextTick, tick, engine);
                if outcome == Outcome::Threw {
                    return;
                }
            }
            // Then all microtasks. A tick that one of them
            // queues has to wait until the last is done.
            self.run_microtasks(engine);
            if self.ticks.is_empty() && !engine.report_rejections() {
                return;
            }
        }
    }
    // endregion

    fn next_in_phase(&self, phase: Phase) -> Option<Task<Job>> {
        let mut state = self.state();
        let next = match phase {
            Phase::Timers => state.next_node_timer(),
            Phase::Poll => state.next_finished_io(),
            Phase::Check => state.next_immediate(),
        };
        state.take(next?)
    }
}

impl<Job> State<Job> {
    fn begin_phase(&mut self, phase: Phase) {
        self.record(Event::PhaseBegan { phase });
        match phase {
            Phase::Timers => self.group_timers_by_delay(),
            Phase::Poll => self.poll(),
            Phase::Check => {}
        }
        self.mark_phase(phase);
    }

    /// With nothing else to do, Node sleeps here until a response or the next timer.
    fn poll(&mut self) {
        self.polls += 1;
        self.woke = false;
        let has_immediate = self.immediates().any(|task| self.keeps_alive(task));
        let has_work = has_immediate || self.io().next().is_some() || self.ready().next().is_some();
        if let Some(due) = self
            .table
            .next_due()
            .filter(|_| !has_work && self.is_alive())
        {
            self.sleep_until(due);
        }
    }

    /// Node keeps one list for each delay, and finishes a list before it starts the next.
    fn group_timers_by_delay(&mut self) {
        let mut lists = HashMap::new();
        self.callbacks.sort_by(|timer| {
            let next_list = lists.len();
            *lists.entry(timer.note.delay).or_insert(next_list)
        });
    }
}

/// The queue in which Node keeps a task that is ready.
pub(crate) fn queue_for(source: Source) -> Queue {
    match source {
        Source::Timer => Queue::Callback,
        Source::Immediate => Queue::Immediate,
        _ => Queue::Io,
    }
}
