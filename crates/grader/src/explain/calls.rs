//! What a full trace says of the program's own calls and promises. With a trace of jobs
//! alone, there are none.

use super::timeline::Timeline;
use model::JobId;
use model::trace::{CodeEvent, Ending, FrameId, FrameKind, Promise, PromiseId, Value};
use model::words::{call_name, code, is_anonymous};

#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub id: FrameId,
    pub name: &'a str,
    pub kind: FrameKind,
    pub arguments: &'a [Value],
    /// The moment at which it began.
    pub entered: usize,
    /// The line on which its function starts.
    pub line: Option<u32>,
    pub called_from: Option<u32>,
}

impl Call<'_> {
    /// Whether it is an executor's `resolve` or `reject`.
    pub fn is_settling(&self) -> bool {
        matches!(self.name, "resolve" | "reject")
    }

    pub fn label(&self) -> String {
        match self.kind == FrameKind::Script || is_anonymous(self.name) {
            true => self.name.into(),
            false => call_name(self.name, self.arguments),
        }
    }

    pub fn phrase(&self) -> String {
        let Some((what, line)) = self.name.split_once(", line ") else {
            return match self.kind {
                FrameKind::Script => "the script".into(),
                _ => code(&self.label()),
            };
        };
        match what.split_once(' ') {
            Some((api, noun)) if api != "anonymous" => format!("the `{api}` {noun} on line {line}"),
            None if what == "executor" => format!("the executor on line {line}"),
            _ => format!("the function on line {line}"),
        }
    }
}

impl<'a> Timeline<'a> {
    /// What the program's own code did, each with its moment.
    pub fn code(&self) -> impl DoubleEndedIterator<Item = (usize, &'a CodeEvent)> + use<'a> {
        let events = self.trace.events.iter().enumerate();
        events.filter_map(|(moment, event)| Some((moment, event.code()?)))
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Call<'a>> {
        self.code().filter_map(|(moment, _)| self.call_at(moment))
    }

    pub fn call(&self, id: FrameId) -> Option<Call<'a>> {
        self.call_at(*self.entries.get(&id)?)
    }

    fn call_at(&self, entered: usize) -> Option<Call<'a>> {
        let event = self.event(entered);
        let CodeEvent::Entered {
            frame,
            name,
            kind,
            called_from,
            arguments,
            ..
        } = event.code()?
        else {
            return None;
        };
        Some(Call {
            id: *frame,
            name,
            kind: *kind,
            arguments,
            entered,
            line: event.line,
            called_from: *called_from,
        })
    }

    /// The call stack just before `moment`, from the bottom up.
    pub fn stack(&self, moment: usize) -> Vec<Call<'a>> {
        let mut stack = Vec::new();
        for (_, event) in self.code().take_while(|&(at, _)| at < moment) {
            match event {
                CodeEvent::Entered { frame, .. } | CodeEvent::Resumed { frame, .. } => {
                    stack.push(*frame)
                }
                CodeEvent::Left { .. } => _ = stack.pop(),
                _ => {}
            }
        }
        stack.into_iter().filter_map(|id| self.call(id)).collect()
    }

    /// The program's own call that was running at `moment`.
    pub fn running(&self, moment: usize) -> Option<Call<'a>> {
        self.stack(moment)
            .into_iter()
            .rfind(|call| call.kind != FrameKind::Host)
    }

    /// The call that a job carries on after an `await`.
    pub fn resumed_by(&self, id: JobId) -> Option<Call<'a>> {
        self.code().find_map(|(moment, event)| match event {
            CodeEvent::Resumed { frame, .. } if self.event(moment).during == Some(id) => {
                self.call(*frame)
            }
            _ => None,
        })
    }

    /// Each time that a call left the stack: when, which and how.
    pub fn exits(&self) -> impl DoubleEndedIterator<Item = (usize, Call<'a>, &'a Ending)> {
        self.code().filter_map(|(moment, event)| match event {
            CodeEvent::Left { frame, ending } => Some((moment, self.call(*frame)?, ending)),
            _ => None,
        })
    }

    /// The last time that a call left the stack during `job`.
    pub fn last_exit(&self, job: JobId) -> Option<(usize, Call<'a>, &'a Ending)> {
        self.exits()
            .rfind(|&(moment, ..)| self.event(moment).during == Some(job))
    }

    /// The moments at which an error was thrown.
    pub fn throws(&self) -> impl DoubleEndedIterator<Item = usize> {
        let throws = self
            .code()
            .filter(|(_, event)| matches!(event, CodeEvent::Thrown { .. }));
        throws.map(|(moment, _)| moment)
    }

    pub fn promise(&self, id: PromiseId) -> &'a Promise {
        &self.trace.promises[id]
    }

    pub fn settled_at(&self, id: PromiseId) -> Option<usize> {
        let settles = |(_, event): &(usize, &CodeEvent)| match **event {
            CodeEvent::Settled { promise }
            | CodeEvent::Promised {
                promise,
                settled: true,
            } => promise == id,
            _ => false,
        };
        self.code().find(settles).map(|(moment, _)| moment)
    }

    /// The promises on which `line` calls `wanted`, such as `then`, each with its moment.
    pub fn attachments(
        &self,
        wanted: &str,
        line: Option<u32>,
    ) -> impl Iterator<Item = (usize, PromiseId)> {
        self.code().filter_map(move |(moment, event)| match event {
            CodeEvent::Attached {
                promise, method, ..
            } if *method == wanted && self.line(moment) == line => Some((moment, *promise)),
            _ => None,
        })
    }

    /// Whether `line` calls `then` with something other than a function.
    pub fn lacks_callback(&self, line: Option<u32>) -> bool {
        self.code().any(|(moment, event)| {
            matches!(event, CodeEvent::Attached { callback, .. } if callback == "then with no callback")
                && self.line(moment) == line
        })
    }

    /// The promise that a `then` callback or its like was attached to.
    pub fn promise_of(&self, id: JobId) -> Option<PromiseId> {
        Some(self.attachment_of(id)?.1)
    }

    /// The same, after its index among the like attachments of its line.
    pub fn attachment_of(&self, id: JobId) -> Option<(usize, PromiseId)> {
        let job = self.job(id)?;
        let attachments = self.attachments(job.taken_by()?, job.line).enumerate();
        let (index, (_, promise)) =
            attachments.min_by_key(|(_, (moment, _))| moment.abs_diff(job.asked_at))?;
        Some((index, promise))
    }
}
