//! A task, and what the loop notes about it.

use std::time::Duration;

/// Names one task or microtask. Later jobs have higher numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JobId(pub u64);

impl JobId {
    /// The program itself, which runs before anything else.
    pub const SCRIPT: Self = Self(0);
}

/// Where a task comes from. Tasks from one source keep their order.
///
/// <https://html.spec.whatwg.org/multipage/webappapis.html#generic-task-sources>
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    /// `setTimeout` and `setInterval`.
    #[default]
    Timer,
    /// The request with this number.
    Network(u32),
    /// The message port with this number.
    Message(u32),
    /// A real click.
    User,
    /// Notices from the page itself, such as `unhandledrejection`.
    Page,
    /// Drawing a frame, which begins with the `requestAnimationFrame` callbacks.
    Frame,
    /// `requestIdleCallback`.
    Idle,
    /// Node's `setImmediate`.
    Immediate,
    /// A file operation in Node. Each step (open, read, close) takes a round of the loop.
    File {
        /// How many steps it has.
        steps: u32,
    },
}

pub(crate) struct Task<Job> {
    pub note: Note,
    pub job: Job,
}

/// Everything that decides when a task runs.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Note {
    pub id: JobId,
    pub source: Source,
    pub delay: Duration,
    pub due: Duration,
    /// The task that was running when this one was asked for.
    pub parent: JobId,
    /// How many timers in a row have led to this one, itself included.
    pub nesting_level: u32,
    /// How many waits have led to this task. Each may have overrun a little.
    pub waits: u32,
    /// Whether it was asked for during a real click.
    pub answers_input: bool,
    /// How far the clock had slipped when it was asked for.
    pub slipped: Duration,
    /// How many poll phases Node had begun when it was asked for.
    pub polls: u64,
}
