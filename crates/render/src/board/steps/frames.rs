//! Frames: calls, returns, errors and pauses.

use super::memory::Binding;
use super::{StepBuilder, capitalised, code, listed};
use crate::board::{Area, Card, Key, StepKind, Tone};
use model::trace::{CodeEvent, Ending, FrameId, FrameKind, Outcome, Value, Variable};
use model::words::{after_await, is_anonymous, the_host};

/// How many of a frame's variables are shown: the latest ones.
const MAX_ROWS: usize = 8;

pub(super) struct Frame<'a> {
    pub name: &'a str,
    pub kind: FrameKind,
    pub bindings: Vec<Binding<'a>>,
    title: String,
    from: Option<Key>,
    /// How many steps there were before it was pushed.
    steps_before: usize,
    paused_at: Option<u32>,
}

impl<'a> StepBuilder<'a> {
    pub(super) fn entered(
        &mut self,
        id: FrameId,
        name: &'a str,
        kind: FrameKind,
        called_from: Option<u32>,
        arguments: &[Value],
        variables: &'a [Variable],
    ) {
        let texts: Vec<_> = arguments.iter().map(|value| &*value.text).collect();
        // A name such as `then callback, line 8` takes no brackets.
        let title = if kind == FrameKind::Script || is_anonymous(name) {
            name.to_string()
        } else {
            format!("{name}({})", texts.join(", "))
        };
        let caller = self.stack.last().map(|caller| self.subject(*caller));
        let caller = caller.map(|caller| match called_from {
            Some(line) => format!("On line {line}, {caller}"),
            None => caller,
        });
        let is_executor = self.host_call().is_some_and(|call| call == "`new Promise`");
        let frame = Frame {
            name,
            kind,
            bindings: Vec::new(),
            title,
            from: self.replace_job_card(),
            steps_before: self.steps.len(),
            paused_at: None,
        };
        self.frames.insert(id, frame);
        self.push_frame(id);
        variables.iter().for_each(|variable| self.bind(variable));

        let (parameters, functions) = variables.split_at(arguments.len().min(variables.len()));
        let with = match self.assignments(parameters) {
            none if none.is_empty() => none,
            some => format!(", with {some}"),
        };
        let name = code(name);
        let sentence = match (kind, caller) {
            (FrameKind::Host, _) => return,
            (FrameKind::Script, _) => return self.start_script(functions),
            (_, None) if self.opening.is_some() && with.is_empty() => String::new(),
            (_, None) if self.opening.is_some() => format!("It runs{}.", &with[1..]),
            (_, None) => format!("{} calls {name}{with}.", capitalised(the_host(self.host))),
            _ if is_executor => {
                "`new Promise` calls its executor at once. Nothing is queued.".into()
            }
            (FrameKind::Generator, Some(caller)) => {
                format!(
                    "{} asks the generator {name} for a value, so it starts{with}.",
                    capitalised(&caller)
                )
            }
            (FrameKind::Async, Some(caller)) => format!(
                "{} calls {name}{with}. An async function starts at once, like any other.",
                capitalised(&caller)
            ),
            (_, Some(caller)) => {
                format!(
                    "{} calls {name}{with}. Its frame goes on top of the stack.",
                    capitalised(&caller)
                )
            }
        };
        self.step_with_remark(sentence);
    }

    pub(super) fn resumed(&mut self, id: FrameId, result: Option<&Outcome>) {
        let from = self.replace_job_card();
        self.area(Area::Paused).remove(Key::Frame(id));
        let Some(frame) = self.frames.get_mut(&id) else {
            return;
        };
        frame.from = from;
        let place = frame
            .paused_at
            .take()
            .map(|line| format!(" on line {line}"));
        self.push_frame(id);
        let sentence = match result {
            Some(Outcome::Fulfilled(value)) => {
                format!("The `await` gives {}.", self.mention(value))
            }
            Some(Outcome::Rejected(reason)) => {
                format!("The `await` throws {}.", self.mention(reason))
            }
            None => format!(
                "{} comes back onto the stack, and carries on from where it paused{}.",
                capitalised(&self.subject(id)),
                place.unwrap_or_default()
            ),
        };
        self.step_with_remark(sentence);
    }

    pub(super) fn left(&mut self, id: FrameId, ending: &Ending) {
        let Some(frame) = self.frames.get(&id) else {
            return;
        };
        let (kind, subject) = (frame.kind, capitalised(&self.subject(id)));
        self.stack.pop();
        let (note, sentence) = match ending {
            Ending::Awaits(value) => return self.awaits(id, &subject, value.as_ref()),
            Ending::Yielded(value) => {
                let value = value.as_ref().map(|value| self.mention(value));
                let value = value.unwrap_or_else(|| "a value from `yield*`".into());
                self.pause(id, "yield");
                let sentence =
                    format!("{subject} yields {value} and leaves the stack. It keeps its memory.");
                return self.step(StepKind::Code, sentence);
            }
            // The last step shows the stack as the end found it.
            Ending::Stopped => return,
            _ if kind == FrameKind::Host => return self.leave_host(id, ending),
            Ending::Threw => {
                let result = match kind {
                    FrameKind::Async => " Its promise is rejected.",
                    _ => "",
                };
                (
                    "threw".into(),
                    format!("{subject} does not catch the error, so its frame is popped.{result}"),
                )
            }
            Ending::Returned(_) if kind == FrameKind::Script => {
                self.line = None;
                (
                    "done".into(),
                    format!("{subject} has run to its end.{}", self.if_stack_is_empty()),
                )
            }
            Ending::Returned(value) => {
                let what = match &*value.text {
                    "undefined" => "is done".into(),
                    _ => format!("returns {}", self.mention(value)),
                };
                let sentence = format!(
                    "{subject} {what}, and its frame is popped.{}",
                    self.if_stack_is_empty()
                );
                (format!("returns {}", value.text), sentence)
            }
        };
        self.show_leaving(id, Area::Stack, note);
        self.step(StepKind::Code, sentence);
        self.forget_frame(id);
    }

    pub(super) fn closed(&mut self, id: FrameId) {
        if !self.frames.contains_key(&id) {
            return;
        }
        let name = self.subject(id);
        self.show_leaving(id, Area::Paused, "closed".into());
        let sentence =
            format!("The generator {name} is closed early, so the rest of it never runs.");
        self.step(StepKind::Code, sentence);
        self.forget_frame(id);
    }

    pub(super) fn thrown(&mut self, value: &Value) {
        let thrower = self.running().unwrap_or_default();
        let sentence = format!("{} throws {}.", capitalised(&thrower), self.mention(value));
        self.step(StepKind::Code, sentence);
    }

    pub(super) fn caught(&mut self, variables: &'a [Variable]) {
        variables.iter().for_each(|variable| self.bind(variable));
        let sentence = match self.assignments(variables) {
            none if none.is_empty() => "The `catch` block takes the error.".into(),
            some => format!("The `catch` block takes the error, with {some}."),
        };
        self.step(StepKind::Code, sentence);
    }

    /// What to call a frame in the middle of a sentence.
    pub(super) fn subject(&self, id: FrameId) -> String {
        match self.frames.get(&id) {
            Some(frame) if frame.kind != FrameKind::Script => code(frame.name),
            _ => "the script".into(),
        }
    }

    /// The program's own code that is running.
    pub(super) fn running(&self) -> Option<String> {
        let is_own = |id: &&FrameId| self.frames[id].kind != FrameKind::Host;
        Some(self.subject(*self.stack.iter().rfind(is_own)?))
    }

    /// The host's function, if one is on top of the stack.
    pub(super) fn host_call(&self) -> Option<String> {
        let top = &self.frames[self.stack.last()?];
        (top.kind == FrameKind::Host).then(|| code(top.name))
    }

    /// Redraws a frame whose memory has changed.
    pub(super) fn draw_frame(&mut self, id: FrameId) {
        let card = self.frame_card(id);
        let area = match self.frames[&id].paused_at {
            Some(_) => Area::Paused,
            None => Area::Stack,
        };
        let Some(old) = self.area(area).get(card.key) else {
            return;
        };
        let card = card.with_note(old.note.clone(), old.tone);
        self.area(area).put(card);
    }

    fn frame_card(&self, id: FrameId) -> Card {
        let frame = &self.frames[&id];
        let mut card = Card::new(Key::Frame(id), &frame.title);
        card.from = frame.from;
        match frame.kind {
            FrameKind::Host => card.tone = Tone::Host,
            // Its variables are the global memory.
            FrameKind::Script => {}
            _ => {
                let shown = &frame.bindings[frame.bindings.len().saturating_sub(MAX_ROWS)..];
                card.rows = shown.iter().map(|binding| binding.row(id)).collect();
            }
        }
        card
    }

    fn push_frame(&mut self, id: FrameId) {
        self.stack.push(id);
        let card = self.frame_card(id);
        self.area(Area::Stack).insert(0, card);
    }

    fn start_script(&mut self, functions: &[Variable]) {
        let names: Vec<_> = functions
            .iter()
            .map(|function| code(&function.name))
            .collect();
        let hoisted = match names.len() {
            0 => String::new(),
            1 => format!(
                " The function {} is in memory from the start, but has not run.",
                names[0]
            ),
            _ => format!(
                " The functions {} are in memory from the start, but have not run.",
                listed(&names)
            ),
        };
        self.line = None;
        self.step(StepKind::Job, format!("The script starts.{hoisted}"));
    }

    fn awaits(&mut self, id: FrameId, subject: &str, value: Option<&Value>) {
        self.pause(id, "await");
        let reason = match value {
            None => "waits for the next value of its `for await`".into(),
            Some(value) => format!("awaits {}", self.mention(value)),
        };
        let goes_on = match self.running() {
            Some(caller) => format!(" {} carries on.", capitalised(&caller)),
            None => self.if_stack_is_empty().into(),
        };
        let function = Some(self.frames[&id].name).filter(|name| !is_anonymous(name));
        let waiter = after_await(function, self.line);
        let waits = value
            .and_then(|value| value.promise)
            .is_some_and(|promise| self.wait_for(promise, waiter));
        self.jobs.awaits_nothing = value.is_some() && !waits;
        let sentence = format!("{subject} {reason}, so it pauses and leaves the stack.{goes_on}");
        self.step(StepKind::Code, sentence);
    }

    fn pause(&mut self, id: FrameId, keyword: &str) {
        let line = self.line.unwrap_or_default();
        self.area(Area::Stack).remove(Key::Frame(id));
        if let Some(frame) = self.frames.get_mut(&id) {
            (frame.paused_at, frame.from) = (Some(line), None);
        }
        let card = self
            .frame_card(id)
            .with_note(format!("{keyword} on line {line}"), Tone::Plain);
        self.area(Area::Paused).push(card);
    }

    /// A call such as `setTimeout` has usually made a step already, by starting a timer or
    /// the like. Its return then needs none.
    fn leave_host(&mut self, id: FrameId, ending: &Ending) {
        let frame = &self.frames[&id];
        let (name, has_no_step) = (code(frame.name), frame.steps_before == self.steps.len());
        let is_kept = matches!(self.next_code(), Some(CodeEvent::Written { .. }));
        let sentence = match ending {
            Ending::Returned(value) if value.promise.is_some() => (has_no_step || !is_kept)
                .then(|| format!("{name} returns {}.", self.describe(value))),
            Ending::Threw => Some(format!("{name} throws an error.")),
            _ if !has_no_step => None,
            _ if matches!(frame.name, "resolve" | "reject") => Some(format!(
                "{} decides the promise's result, unless that is decided already. It runs no callback.",
                code(&frame.title)
            )),
            _ if frame.name == "requestAnimationFrame" => Some(format!(
                "{name} adds its callback to those of the frame that is already due."
            )),
            _ if frame.name.ends_with("addEventListener") => Some(format!(
                "{name} keeps the listener for later. Nothing runs or is queued yet."
            )),
            _ => Some(format!("{name} runs and returns at once.")),
        };
        if let Some(sentence) = sentence {
            self.step(StepKind::Code, sentence);
        }
        self.area(Area::Stack).remove(Key::Frame(id));
        self.frames.remove(&id);
    }

    fn show_leaving(&mut self, id: FrameId, area: Area, note: String) {
        let card = self.frame_card(id).with_note(note, Tone::Gone);
        self.leaving.push((area, card.key));
        self.area(area).put(card);
    }

    fn if_stack_is_empty(&self) -> &'static str {
        if self.stack.is_empty() {
            " The call stack is empty."
        } else {
            ""
        }
    }
}
