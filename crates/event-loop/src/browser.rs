//! The browser's loop.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model>

use crate::state::State;
use crate::task::{Note, Source, Task};
use crate::{Engine, EventLoop};
use std::time::Duration;

impl<Job> EventLoop<Job> {
    // region: browser-turn
    pub(crate) fn browser_turn(&self, engine: &mut impl Engine<Job>) -> bool {
        // Take one task: a timer, a response, a click, a message
        // or the drawing of a frame. If none is ready, wait.
        let Some(task) = self.next_browser_task() else {
            return false;
        };
        // It runs to its end, however long that takes.
        self.run_task(task, engine);
        // The stack is empty again, so every microtask runs.
        self.clean_up(engine);
        true
    }
    // endregion

    fn next_browser_task(&self) -> Option<Task<Job>> {
        let mut state = self.state();
        let usual = state.usual_browser_task()?;
        let chosen = state.settle_browser_race(usual);
        state.take(chosen)
    }
}

impl<Job> State<Job> {
    /// The standard lets a browser pick any task source. This is Chromium's pick.
    // region: browser-pick
    fn usual_browser_task(&self) -> Option<Note> {
        // Input goes first, so that the page feels quick. Idle
        // callbacks go last. The rest keep the order they came in.
        let most_urgent = self.ready().min_by_key(|task| match task.source {
            Source::User => 0,
            Source::Frame if self.is_pressing(*task) => 1,
            Source::Idle => 3,
            _ => 2,
        });
        most_urgent.or_else(|| self.waiting().next())
    }
    // endregion

    /// A frame jumps the queue if it shows a click's effect, or has been kept waiting.
    fn is_pressing(&self, frame: Note) -> bool {
        frame.answers_input || self.now > frame.due + Duration::from_millis(100)
    }
}

/// The delay that a timer really gets, when `nesting_level` timers have led to it.
///
/// <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps>
// region: clamp
pub(crate) fn clamp(delay: Duration, nesting_level: u32) -> Duration {
    // Only a timer deep in a chain of timers is slowed down.
    if nesting_level > 5 {
        return delay.max(Duration::from_millis(4));
    }
    delay
}
// endregion
