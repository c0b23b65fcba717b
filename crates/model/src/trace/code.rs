//! What the program's own code does, in a run with [`crate::Detail::Full`].

use serde::Serialize;

/// Names one call. The script's is [`FrameId::SCRIPT`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FrameId(pub u32);

impl FrameId {
    pub const SCRIPT: Self = Self(0);
}

/// An index into [`super::Trace::promises`].
pub type PromiseId = usize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum CodeEvent {
    /// A frame was pushed. `variables` are its parameters, then its hoisted functions.
    Entered {
        frame: FrameId,
        name: String,
        kind: FrameKind,
        /// The line of the call, if the program made it.
        called_from: Option<u32>,
        arguments: Vec<Value>,
        variables: Vec<Variable>,
    },
    /// A suspended frame was pushed again, with the result of its `await`.
    Resumed {
        frame: FrameId,
        result: Option<Outcome>,
    },
    /// A frame was popped, for good or until it resumes.
    Left {
        frame: FrameId,
        ending: Ending,
    },
    /// A paused generator was ended from outside, and ran no more of its code.
    Closed {
        frame: FrameId,
    },
    Written {
        variable: Variable,
        how: Write,
    },
    /// The variables of a block are gone.
    Dropped {
        frame: FrameId,
        keys: Vec<u32>,
    },
    /// A turn of a loop began, with the variables that the loop declares.
    Turn {
        number: u64,
        variables: Vec<Variable>,
    },
    /// Turns or calls that scheduled and printed nothing were left out. `variables` are
    /// those that they changed.
    Folded {
        turns: u64,
        calls: u64,
        variables: Vec<Variable>,
    },
    Thrown {
        value: Value,
    },
    Caught {
        variables: Vec<Variable>,
    },
    /// The program got hold of a promise for the first time.
    Promised {
        promise: PromiseId,
        settled: bool,
    },
    /// Something began to wait for a promise, through `then` or one of its kin.
    Attached {
        promise: PromiseId,
        method: &'static str,
        callback: String,
    },
    Settled {
        promise: PromiseId,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FrameKind {
    Script,
    Function,
    Async,
    Generator,
    /// A call such as `setTimeout` or `console.log`.
    Host,
}

/// Why a frame left the stack.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending<V = Value> {
    Returned(V),
    Threw,
    /// The run ended under it, as at `process.exit`.
    Stopped,
    /// There is no value for the implied `await` of a `for await`.
    Awaits(Option<V>),
    /// There is no value for `yield*`.
    Yielded(Option<V>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Write {
    Declared,
    Assigned,
    /// The object that it holds has changed.
    Changed,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Variable {
    /// The call that it belongs to, which may have returned if a closure keeps it.
    pub frame: FrameId,
    /// Tells it from other variables of the same name.
    pub key: u32,
    pub name: String,
    pub value: Value,
}

/// A value as it was at one moment.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Value {
    /// One short line.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promise: Option<PromiseId>,
}

impl Value {
    /// Its text as `console.log` prints it, which for a string is without the quotes.
    pub fn unquoted(&self) -> &str {
        self.text.trim_matches('"')
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Fulfilled(Value),
    Rejected(Value),
}

/// A promise that the program has held.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Promise {
    /// The call that gave it, such as `fetch` or `then`, if that is known.
    pub origin: Option<String>,
    pub line: Option<u32>,
    /// How it had settled by the end of the run.
    pub outcome: Option<Outcome>,
}
