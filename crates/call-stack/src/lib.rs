//! The call stack: how JavaScript knows what it is in the middle of.
//!
//! JavaScript does one thing at a time. Calling a function pushes an *execution
//! context* (a frame) onto the stack, and returning pops it. Only the top frame
//! runs. Nothing that waits in a queue can start until the stack is empty.
//!
//! ```
//! use call_stack::CallStack;
//!
//! let mut stack = CallStack::new();
//! stack.push("global")?;
//! stack.push("greet")?;
//! assert_eq!(stack.running(), Some(&"greet"));
//!
//! stack.pop(); // `greet` returns, and the script carries on.
//! stack.pop(); // The script ends.
//! assert!(stack.is_empty());
//! # Ok::<(), call_stack::Overflow>(())
//! ```
//!
//! **Simplified:** a real engine runs out of bytes, so big frames overflow sooner
//! than small ones. We count frames.
//!
//! This crate belongs to the lesson `01-call-stack`.

use std::fmt;

/// About as deep as a small function can recurse in Chromium or Node.
pub const USUAL_LIMIT: usize = 10_800;

/// The frames that have been entered and have not yet returned.
///
/// `Frame` stands for any type that you like, as `T` does in TypeScript's `Array<T>`.
#[derive(Debug, Clone)]
pub struct CallStack<Frame> {
    /// A `Vec` is Rust's array. Its last element is the top of the stack.
    frames: Vec<Frame>,
    limit: usize,
}

impl<Frame> CallStack<Frame> {
    /// An empty stack with the usual limit.
    pub fn new() -> Self {
        Self::with_limit(USUAL_LIMIT)
    }

    /// An empty stack that holds at most `limit` frames.
    pub fn with_limit(limit: usize) -> Self {
        Self {
            frames: Vec::new(),
            limit,
        }
    }

    /// Calls a function. Rust returns an error where JavaScript would throw one.
    // region: push
    pub fn push(&mut self, frame: Frame) -> Result<(), Overflow> {
        // A full stack refuses the call. The `?` hands that
        // error to the caller, much as `throw` would.
        self.room_for(1)?;
        self.frames.push(frame);
        Ok(())
    }
    // endregion

    /// Returns from the running function. `None` means that nothing was running.
    // region: pop
    pub fn pop(&mut self) -> Option<Frame> {
        // Last in, first out: the caller is on top again.
        self.frames.pop()
    }
    // endregion

    /// The question that the event loop asks before it starts anything.
    // region: is-empty
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }
    // endregion

    /// Checks that `calls` more nested calls would fit.
    // region: overflow
    pub fn room_for(&self, calls: usize) -> Result<(), Overflow> {
        if self.frames.len() + calls > self.limit {
            // JavaScript sees this as a `RangeError`.
            return Err(Overflow);
        }
        Ok(())
    }
    // endregion

    /// The one frame that is running. Every frame below waits for it to return.
    pub fn running(&self) -> Option<&Frame> {
        self.frames.last()
    }

    /// Every frame, from the bottom up.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }
}

impl<Frame> Default for CallStack<Frame> {
    fn default() -> Self {
        Self::new()
    }
}

/// The stack was full, so a call could not be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Overflow;

impl fmt::Display for Overflow {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Maximum call stack size exceeded")
    }
}

impl std::error::Error for Overflow {}
