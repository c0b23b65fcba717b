//! The names of jobs and places, in the lessons' words, and the small pieces of English that
//! go round them. Feedback, the board, handouts and the JSON trace all take theirs from here.
//!
//! A job has a *label* for a card (`then callback, line 8`) and a *phrase* for a sentence
//! (``the `then` callback on line 8``). In a sentence, code stands between backticks.

use crate::trace::{CodeEvent, FrameKind, Job, JobKind, Trace, Value};
use crate::{Host, JobId, Phase, Queue};
use std::collections::HashMap;
use std::time::Duration;

/// Longer text is cut short in a sentence.
const MAX_QUOTED: usize = 70;

/// A call with longer arguments than this is known by its function's name alone.
const MAX_ARGUMENTS_LENGTH: usize = 24;

pub const CALL_STACK: &str = "call stack";

/// Where timers and requests are until they are ready.
pub const IN_THE_HOST: &str = "waiting in the host";

pub fn queue_name(queue: Queue, host: Host) -> &'static str {
    match queue {
        Queue::Microtask => "microtask queue",
        Queue::NextTick => "tick queue",
        Queue::Callback if host == Host::Node => "timer queue",
        Queue::Callback => "callback queue",
        Queue::Io => "I/O queue",
        Queue::Immediate => "immediate queue",
    }
}

pub fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Timers => "timers",
        Phase::Poll => "poll",
        Phase::Check => "check",
        Phase::Close => "close",
    }
}

/// The host, as the subject of a sentence.
pub fn the_host(host: Host) -> &'static str {
    match host {
        Host::Node => "Node",
        Host::Browser => "the browser",
        Host::Whiteboard => "the host",
    }
}

/// Names the jobs of one trace. Where several calls of a function ask for jobs on the same
/// line, a full trace lets each be named for its call, such as `play("Raj")`.
pub struct JobNames<'a> {
    trace: &'a Trace,
    calls: HashMap<JobId, String>,
}

impl<'a> JobNames<'a> {
    pub fn new(trace: &'a Trace) -> Self {
        let mut calls = asking_calls(trace);
        // Every `await` of a function counts as one place, so that a call keeps its name.
        let place = |id: JobId| {
            let job = trace.job(id);
            (
                &job.function,
                job.line.filter(|_| job.kind != JobKind::Await),
            )
        };
        let mut places: HashMap<_, (String, bool)> = HashMap::new();
        for (&id, call) in &calls {
            let (first, has_several) = places.entry(place(id)).or_insert((call.clone(), false));
            *has_several |= first != call;
        }
        calls.retain(|&id, _| places[&place(id)].1);
        Self { trace, calls }
    }

    pub fn label(&self, id: JobId) -> String {
        let Some(job) = self.trace.jobs.get(id.0 as usize) else {
            return "a callback".into();
        };
        match (self.calls.get(&id), &job.kind) {
            (Some(call), JobKind::Await) => after_await(Some(call), job.line),
            (Some(call), _) => format!("{}, from {call}", job.label()),
            (None, _) => job.label(),
        }
    }

    pub fn phrase(&self, id: JobId) -> String {
        let Some(job) = self.trace.jobs.get(id.0 as usize) else {
            return "another callback".into();
        };
        let (call, on_line) = (self.calls.get(&id), on_line(job.line));
        match (&job.kind, job.taken_by()) {
            (JobKind::Script, _) => "the script".into(),
            (JobKind::Await, _) => match call.or(job.function.as_ref()) {
                Some(function) => format!("the rest of {}", code(function)),
                None => format!("the code after the `await`{on_line}"),
            },
            (JobKind::Host { label }, _) => format!("the {label}"),
            (JobKind::Combinator { method }, _) => format!("a step of `Promise.{method}`"),
            (_, None) => "a hidden microtask".into(),
            (_, Some(api)) => match (call, &job.function) {
                (Some(call), _) => format!("the `{api}` callback from {}", code(call)),
                (_, Some(function)) if !function.starts_with("bound ") => {
                    format!("the `{api}` callback {}", code(function))
                }
                _ => format!("the `{api}` callback{on_line}"),
            },
        }
    }
}

impl Job {
    /// Its label, without the call that [`JobNames`] may add.
    pub fn label(&self) -> String {
        let what = match (&self.kind, &self.function) {
            (JobKind::Script, _) => return "script".into(),
            (JobKind::Await, function) => return after_await(function.as_deref(), self.line),
            (JobKind::Host { label }, _) => return label.clone(),
            // Its line is that of whatever settled the promise, not of the link.
            (JobKind::PassOn, _) => return "passing a result on".into(),
            (JobKind::Adopt, _) => "adopting a promise: subscribe".into(),
            (JobKind::Adopted, _) => "adopting a promise: deliver".into(),
            (JobKind::Combinator { method }, _) => format!("a step of Promise.{method}"),
            (_, Some(function)) => return function.clone(),
            _ => format!("{} callback", self.taken_by().unwrap_or_default()),
        };
        match self.line {
            Some(line) => format!("{what}, line {line}"),
            None => what,
        }
    }

    /// The function that the program gave this callback to, such as `setTimeout`.
    pub fn taken_by(&self) -> Option<&'static str> {
        match self.kind {
            JobKind::Timeout { .. } => Some("setTimeout"),
            JobKind::Interval { .. } => Some("setInterval"),
            JobKind::Immediate => Some("setImmediate"),
            JobKind::NextTick => Some("nextTick"),
            JobKind::QueueMicrotask => Some("queueMicrotask"),
            JobKind::Reaction { method } => Some(method),
            _ => None,
        }
    }
}

/// The label of the rest of a function.
pub fn after_await(function: Option<&str>, line: Option<u32>) -> String {
    match function {
        Some(function) => format!("{function}, after the await{}", on_line(line)),
        None => format!("the code after the await{}", on_line(line)),
    }
}

/// Whether a frame's name is a place, such as `then callback, line 8`, for want of its own.
pub fn is_anonymous(name: &str) -> bool {
    name.contains(", line ")
}

/// A call as a learner can find it: `play("Raj")`, or `run(…)` if its arguments are long.
pub fn call_name(name: &str, arguments: &[Value]) -> String {
    let texts = Vec::from_iter(arguments.iter().map(|value| &*value.text)).join(", ");
    let texts = texts.trim_end_matches(", undefined");
    let is_readable = texts.len() <= MAX_ARGUMENTS_LENGTH
        && !texts.contains('ƒ')
        && arguments.iter().all(|value| value.promise.is_none());
    format!("{name}({})", if is_readable { texts } else { "…" })
}

/// For each job, the call that it resumes, or else the named call that asked for it.
fn asking_calls(trace: &Trace) -> HashMap<JobId, String> {
    let mut by_moment = Vec::from_iter((0..).map(JobId).zip(&trace.jobs));
    by_moment.retain(|(_, job)| job.taken_by().is_some());
    by_moment.sort_by_key(|(_, job)| job.asked_at);
    let mut to_ask = by_moment.into_iter().peekable();
    let (mut names, mut stack, mut calls) = (HashMap::new(), Vec::new(), HashMap::new());
    for (moment, event) in trace.events.iter().enumerate() {
        while let Some((id, _)) = to_ask.next_if(|(_, job)| job.asked_at <= moment) {
            let call = stack.iter().rev().find_map(|frame| names.get(frame));
            calls.extend(call.map(|call: &String| (id, call.clone())));
        }
        match event.code() {
            Some(CodeEvent::Entered {
                frame,
                name,
                kind,
                arguments,
                ..
            }) => {
                stack.push(*frame);
                if !matches!(kind, FrameKind::Script | FrameKind::Host) && !is_anonymous(name) {
                    names.insert(*frame, call_name(name, arguments));
                }
            }
            Some(CodeEvent::Resumed { frame, .. }) => {
                stack.push(*frame);
                let is_await = |id: &JobId| {
                    let job = trace.jobs.get(id.0 as usize);
                    job.is_some_and(|job| job.kind == JobKind::Await)
                };
                if let Some((id, call)) = event.during.filter(is_await).zip(names.get(frame)) {
                    calls.entry(id).or_insert_with(|| call.clone());
                }
            }
            Some(CodeEvent::Left { .. }) => _ = stack.pop(),
            _ => {}
        }
    }
    calls
}

/// " on line 3", or nothing if the line is not known.
pub fn on_line(line: Option<u32>) -> String {
    line.map(|line| format!(" on line {line}"))
        .unwrap_or_default()
}

/// `text` between backticks. Those that it has itself become a mark that looks the same.
pub fn code(text: &str) -> String {
    let (shown, rest) = text.split_at(text.floor_char_boundary(MAX_QUOTED));
    let ellipsis = if rest.is_empty() { "" } else { "…" };
    format!("`{}{ellipsis}`", shown.replace('`', "ˋ"))
}

/// What lines have in common that differ only in a count or a time.
pub fn without_numbers(text: &str) -> String {
    text.replace(char::is_numeric, "")
}

pub fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

pub fn milliseconds(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}
