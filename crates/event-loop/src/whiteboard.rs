//! The loop as it is drawn in classrooms: one callback queue, and never a race.

use crate::task::Task;
use crate::{Engine, EventLoop};

impl<Job> EventLoop<Job> {
    // region: whiteboard-turn
    pub(crate) fn whiteboard_turn(&self, engine: &mut impl Engine<Job>) -> bool {
        if let Some(task) = self.oldest_task() {
            // The stack is empty, and so is the microtask queue.
            // Only then does the callback queue get a turn.
            self.run_task(task, engine);
        } else if let Some(wait) = self.time_until_next_due() {
            // Nothing is ready, so wait for a timer or response.
            self.pass_time(wait, engine);
        } else {
            return false;
        }
        // Every microtask runs before the next task.
        self.clean_up(engine);
        true
    }
    // endregion

    fn oldest_task(&self) -> Option<Task<Job>> {
        let mut state = self.state();
        let oldest = state.ready().next()?;
        state.take(oldest)
    }
}
