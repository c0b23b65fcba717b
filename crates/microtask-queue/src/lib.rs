//! The microtask queue: where promise callbacks wait.
//!
//! When a promise settles, its callbacks do not run there and then. They join this
//! queue, as do the rest of an `async` function after an `await` and anything given to
//! `queueMicrotask`. As soon as the call stack is empty, a *checkpoint* runs them all.
//!
//! ```
//! use microtask_queue::MicrotaskQueue;
//!
//! let microtasks = MicrotaskQueue::new();
//! microtasks.push("first");
//! microtasks.push("second");
//!
//! let mut order = Vec::new();
//! microtasks.checkpoint(|microtask| {
//!     if microtask == "first" {
//!         microtasks.push("queued by first");
//!     }
//!     order.push(microtask);
//! });
//! assert_eq!(order, ["first", "second", "queued by first"]);
//! ```
//!
//! **Left out:** promises themselves. They belong to the language, which hands the
//! host a job whenever a callback is ready. The host only keeps the queue.
//!
//! This crate belongs to the lesson `03-microtask-queue`.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

/// Microtasks that are ready to run, oldest first.
///
/// Rust normally lets only one piece of code change a value at a time. `RefCell` and
/// `Cell` relax that, so that a running microtask can queue another.
#[derive(Debug)]
pub struct MicrotaskQueue<Job> {
    /// A `VecDeque` is an array with a quick `shift`, here called `pop_front`.
    waiting: RefCell<VecDeque<Job>>,
    in_checkpoint: Cell<bool>,
}

impl<Job> MicrotaskQueue<Job> {
    /// An empty queue.
    pub fn new() -> Self {
        Self {
            waiting: RefCell::new(VecDeque::new()),
            in_checkpoint: Cell::new(false),
        }
    }

    /// Queues a microtask.
    ///
    /// <https://html.spec.whatwg.org/multipage/webappapis.html#queue-a-microtask>
    // region: push
    pub fn push(&self, microtask: Job) {
        // It joins the back of the line. Nothing runs yet.
        self.waiting.borrow_mut().push_back(microtask);
    }
    // endregion

    /// Runs microtasks until none are left.
    ///
    /// <https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint>
    // region: checkpoint
    pub fn checkpoint(&self, mut run: impl FnMut(Job)) {
        // The stack empties after each microtask too, but that
        // must not start a second checkpoint inside this one.
        if self.in_checkpoint.replace(true) {
            return;
        }
        // A microtask can queue another, and the newcomer runs
        // in this same checkpoint. That is why an endless chain
        // of `then` callbacks keeps every timer waiting.
        while let Some(microtask) = self.pop() {
            run(microtask);
        }
        self.in_checkpoint.set(false);
    }
    // endregion

    /// Takes the oldest microtask, or `None` if there is none.
    pub fn pop(&self) -> Option<Job> {
        self.waiting.borrow_mut().pop_front()
    }

    /// Whether no microtask is waiting.
    pub fn is_empty(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    /// Whether a checkpoint is under way.
    pub fn in_checkpoint(&self) -> bool {
        self.in_checkpoint.get()
    }
}

impl<Job> Default for MicrotaskQueue<Job> {
    fn default() -> Self {
        Self::new()
    }
}
