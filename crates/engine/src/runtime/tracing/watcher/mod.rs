//! Follows the program's own frames, variables and promises in a run with
//! [`crate::Detail::Full`]. It runs none of the program's code.

mod folding;
mod generators;
mod memory;
mod probes;
mod promises;

pub(in crate::runtime) use probes::install;

use super::current_line;
use crate::trace::{CodeEvent, Ending, FrameId, FrameKind, Outcome, Promise};
use boa_engine::vm::CallFrame;
use boa_engine::{Context, JsObject, JsString, JsValue};
use memory::Slot;
use std::collections::HashMap;

#[derive(Default)]
pub(crate) struct Watcher {
    stack: Vec<Frame>,
    paused: HashMap<FrameId, Frame>,
    last_frame: u32,
    /// How many frames on `stack` are the program's functions.
    pub(super) calls: usize,
    /// How many of those are on the event loop's call stack.
    pub(super) pushed: usize,
    /// The frame that has just reached an `await`, and how many of the two callbacks
    /// that can resume it have been made.
    suspending: Option<(FrameId, u8)>,
    line: Option<u32>,
    folding: folding::Folding,
    generators: generators::Generators,
    objects: memory::Objects,
    promises: promises::Promises,
    /// Events on their way to the trace, each with its line.
    pub(super) outbox: Vec<(Option<u32>, CodeEvent)>,
}

struct Frame {
    id: FrameId,
    name: JsString,
    kind: FrameKind,
    place: Place,
    line: u32,
    called_from: Option<u32>,
    /// What [`CodeEvent::Entered`] will say. During a fold it is held back, and may never be sent.
    entry: Option<(Vec<JsValue>, Vec<Slot>)>,
    /// Whether the trace has it on the stack.
    shown: bool,
    /// How it is going to leave, once its `finally` blocks are done. A frame that
    /// disappears with no ending has thrown.
    ending: Option<Ending<JsValue>>,
    /// Whether it is paused inside a `try`.
    awaits_in_try: bool,
    /// The `for await` that it is in, by offset and line.
    for_await: Option<(u32, u32)>,
    loops: Vec<folding::Loop>,
    /// The object through which the program resumes it, if it is a generator.
    generator: Option<JsObject>,
    /// The arguments so far of a call into the host.
    arguments: Vec<JsValue>,
}

/// Where a frame is on Boa's stack.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    depth: usize,
    code: usize,
}

/// One of the two callbacks of an `await`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Resumption {
    frame: FrameId,
    throws: bool,
}

impl Place {
    fn running(context: &Context) -> Self {
        Self {
            depth: depth(context),
            code: context.stack_trace().next().map_or(0, code_of),
        }
    }

    fn is_on_stack(self, context: &Context) -> bool {
        let above = depth(context).checked_sub(self.depth);
        let frame = above.and_then(|above| context.stack_trace().nth(above));
        frame.is_some_and(|frame| code_of(frame) == self.code)
    }
}

pub(in crate::runtime) fn depth(context: &Context) -> usize {
    context.stack_trace().size_hint().0
}

fn code_of(frame: &CallFrame) -> usize {
    std::ptr::from_ref(&**frame.code_block()).addr()
}

impl Watcher {
    /// Notes what has happened with no probe to say so: frames that an error has ended,
    /// and promises that have settled.
    pub fn notice_changes(&mut self, context: &Context) {
        self.unwind(context, usize::MAX);
        match self.stack.last() {
            Some(top) if top.place == Place::running(context) => self.line = current_line(context),
            Some(_) => {}
            None => self.line = None,
        }
        self.poll_promises();
    }

    /// The run has been halted, with these frames on the stack.
    pub fn stop(&mut self) {
        while !self.stack.is_empty() {
            self.pop(Ending::Stopped);
        }
    }

    /// Tells which frame a promise callback that is being made will resume, if any.
    pub fn resumption(&mut self) -> Option<Resumption> {
        let (frame, made) = self.suspending.take()?;
        let throws = made == 1;
        self.suspending = (!throws).then_some((frame, 1));
        Some(Resumption { frame, throws })
    }

    /// Boa is about to resume a frame after its `await`.
    pub fn resume(
        &mut self,
        Resumption { frame, throws }: Resumption,
        value: &JsValue,
        context: &Context,
    ) {
        let Some(mut frame) = self.paused.remove(&frame) else {
            return;
        };
        frame.place.depth = depth(context) + 1;
        self.line = Some(frame.line);
        let (value, ends) = (self.value(value), throws && !frame.awaits_in_try);
        let result = if throws {
            Outcome::Rejected(value)
        } else {
            Outcome::Fulfilled(value)
        };
        self.push(frame, Some(result));
        if ends {
            self.pop(Ending::Threw);
        }
    }

    /// Gives what is known of each promise, once the run is over.
    pub fn finish(&mut self) -> Vec<Promise> {
        self.stop();
        self.end_fold();
        self.poll_promises();
        self.promises.take_table()
    }

    fn emit(&mut self, event: CodeEvent) {
        self.outbox.push((self.line, event));
    }

    fn new_frame(&mut self, name: JsString, kind: FrameKind, place: Place) -> Frame {
        self.last_frame += u32::from(kind != FrameKind::Script);
        Frame {
            id: match kind {
                FrameKind::Script => FrameId::SCRIPT,
                _ => FrameId(self.last_frame),
            },
            name,
            kind,
            place,
            line: self.line.unwrap_or(1),
            called_from: None,
            entry: None,
            shown: false,
            ending: None,
            awaits_in_try: false,
            for_await: None,
            loops: Vec::new(),
            generator: None,
            arguments: Vec::new(),
        }
    }

    fn push(&mut self, frame: Frame, result: Option<Outcome>) {
        self.calls += usize::from(frame.is_call());
        self.stack.push(frame);
        if !self.folding.is_on() {
            self.show(self.stack.len() - 1, result);
        }
    }

    fn show(&mut self, index: usize, result: Option<Outcome>) {
        let frame = &mut self.stack[index];
        frame.shown = true;
        let (id, kind, line, called_from) = (frame.id, frame.kind, frame.line, frame.called_from);
        let name = frame.name.to_std_string_lossy();
        let event = match frame.entry.take() {
            Some((arguments, slots)) => CodeEvent::Entered {
                frame: id,
                name,
                kind,
                called_from,
                arguments: arguments.iter().map(|it| self.value(it)).collect(),
                variables: self.variables(slots),
            },
            None => CodeEvent::Resumed { frame: id, result },
        };
        self.outbox.push((Some(line), event));
    }

    fn pop(&mut self, ending: Ending<JsValue>) {
        let Some(top) = self.stack.last() else {
            return;
        };
        let pauses = matches!(ending, Ending::Awaits(_) | Ending::Yielded(_));
        match ending {
            Ending::Awaits(_) => self.note_effect(),
            // The trace must hear of the end of any frame that it knows.
            _ if top.shown || (top.entry.is_none() && !pauses) => self.end_fold(),
            _ => {}
        }
        let mut frame = self.stack.pop().expect("there is a top frame");
        self.calls -= usize::from(frame.is_call());
        if std::mem::take(&mut frame.shown) {
            let ending = match ending {
                Ending::Returned(value) => Ending::Returned(self.value(&value)),
                Ending::Threw => Ending::Threw,
                Ending::Stopped => Ending::Stopped,
                Ending::Awaits(value) => Ending::Awaits(value.map(|it| self.value(&it))),
                Ending::Yielded(value) => Ending::Yielded(value.map(|it| self.value(&it))),
            };
            self.emit(CodeEvent::Left {
                frame: frame.id,
                ending,
            });
        }
        if pauses {
            self.paused.insert(frame.id, frame);
        } else {
            self.forget(&frame);
        }
    }

    fn forget(&mut self, frame: &Frame) {
        self.folding.forget_frame(frame.id);
        self.generators.ended(frame);
    }

    /// Pops a frame that has left without a probe of its own.
    fn pop_vanished(&mut self) {
        let Some(top) = self.stack.last_mut() else {
            return;
        };
        let (ending, line) = match (&top.ending, top.for_await) {
            (Some(ending), _) => (ending.clone(), Some(top.line)),
            (None, Some((_, line))) => (Ending::Awaits(None), Some(line)),
            // It may have got some way past its last probe.
            (None, None) => (Ending::Threw, None),
        };
        top.line = line.unwrap_or(top.line);
        let outer = std::mem::replace(&mut self.line, line);
        self.pop(ending);
        self.line = outer;
    }

    /// Pops the frames that Boa no longer has, and those at `depth` or deeper.
    fn unwind(&mut self, context: &Context, depth: usize) {
        let is_gone = |top: &Frame| top.place.depth >= depth || !top.place.is_on_stack(context);
        while self.stack.last().is_some_and(is_gone) {
            self.pop_vanished();
        }
    }

    /// A probe of `frame` has run, so that frame is on top. `None` if it has returned.
    fn arrive(&mut self, id: FrameId, line: u32, context: &Context) -> Option<()> {
        if self.stack.last().is_none_or(|top| top.id != id) {
            if let Some(mut frame) = self.paused.remove(&id) {
                (frame.place, frame.line) = (Place::running(context), line);
                // Unless the probe says otherwise, `return()` is closing this generator.
                if frame.kind == FrameKind::Generator && frame.for_await.is_none() {
                    frame.ending = Some(Ending::Returned(JsValue::undefined()));
                }
                self.unwind(context, frame.place.depth);
                self.push(frame, None);
            }
            let index = self.stack.iter().rposition(|frame| frame.id == id)?;
            while self.stack.len() > index + 1 {
                self.pop_vanished();
            }
        }
        self.line = Some(line);
        self.top().line = line;
        Some(())
    }

    fn top(&mut self) -> &mut Frame {
        self.stack.last_mut().expect("a probe has just arrived")
    }
}

impl Frame {
    fn is_call(&self) -> bool {
        !matches!(self.kind, FrameKind::Script | FrameKind::Host)
    }
}
