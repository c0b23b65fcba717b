//! Follows a printed value back to the variable, call or promise that it came from.

use super::calls::Call;
use super::outline::{Part, PartKind};
use super::results::result_of;
use super::same_job::ARRAY_METHODS;
use super::sentences;
use super::timeline::Timeline;
use super::writes::{How, Write, assignment, holds, place, writes};
use model::trace::{Ending, FrameId, FrameKind, JobKind};
use model::words::{code, is_anonymous, on_line};
use oxc_span::Span;

/// The last line in the source that assigns to the property at `span`.
pub(super) fn last_stored(timeline: &Timeline, span: Span) -> Option<u32> {
    let (outline, property) = (timeline.outline, timeline.outline.text(span));
    let is_it = |part: &&Part| matches!(part.kind, PartKind::Assignment { target, .. } if outline.text(target) == property);
    let assignment = outline.parts.iter().rfind(is_it)?;
    property
        .contains('.')
        .then(|| outline.line(assignment.span))
}

/// The moment at which a value is read, with what the learner thinks it is and what it is.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub timeline: &'a Timeline<'a>,
    pub now: usize,
    pub guess: &'a str,
    pub real: &'a str,
}

impl<'a> Reading<'a> {
    /// The rule of the language that the learner has missed, if their value shows which.
    pub fn misread_notation(&self, written: &str) -> Option<String> {
        let Self {
            timeline,
            guess,
            real,
            ..
        } = *self;
        let numbers = guess.parse::<i64>().ok().zip(real.parse::<i64>().ok());
        let excess = numbers.and_then(|(guess, real)| guess.checked_sub(real));
        let is_unbound = |call: Call| {
            call.called_from.is_none()
                && !is_anonymous(call.name)
                && call.kind == FrameKind::Function
        };
        Some(
            if written.ends_with(".message") && guess.ends_with(&format!("Error: {real}")) {
                "An error's `message` does not include its name.".into()
            } else if written.starts_with("++") && excess == Some(-1) {
                format!(
                    "{} changes the variable first, and gives its new value.",
                    code(written)
                )
            } else if written.ends_with("++") && excess == Some(1) {
                format!(
                    "{} gives the variable's old value, and changes it afterwards.",
                    code(written)
                )
            } else if written.starts_with("this.")
                && real == "undefined"
                && timeline.running(self.now).is_some_and(is_unbound)
                && !timeline.program.mentions("bind")
            {
                "A method that is handed over as a callback is called without its object, so `this` is something else.".into()
            } else {
                return None;
            },
        )
    }
    pub fn expression(&self, span: Span) -> Option<String> {
        let outline = self.timeline.outline;
        let is_bare = |name: &str| outline.text(span) == name;
        let property = || {
            let line = last_stored(self.timeline, span)?;
            Some(format!(
                "It is read only at that moment, so it holds the last value that was stored in it by then (see line {line})."
            ))
        };
        self.call_in(span).or_else(property).or_else(|| {
            let reads = outline
                .names(span)
                .filter_map(|name| self.latest_write(name, is_bare(name)));
            let reads = reads.filter(|write| !write.variable.value.text.starts_with('ƒ'));
            let write = reads.max_by_key(|write| write.moment)?;
            let is_arithmetic = outline.text(span).contains(['*', '/', '+', '-', '%']);
            // Where arithmetic has gone wrong, it helps most to be given the number that went in.
            if is_arithmetic
                && write.how == How::Parameter
                && write.variable.value.text.parse::<f64>().is_ok()
                && write.variable.value.text != self.real
            {
                let call = self.timeline.call(write.variable.frame)?;
                return Some(format!(
                    "In {}, {} is {}.",
                    call.phrase(),
                    code(&write.variable.name),
                    code(&write.variable.value.text)
                ));
            }
            Some(self.variable(write))
        })
    }

    /// Follows a call of one of the program's own functions to its `return`.
    fn call_in(&self, span: Span) -> Option<String> {
        let Self { timeline, now, .. } = *self;
        let outline = timeline.outline;
        let (moment, call, ending) = timeline.exits().rfind(|(moment, call, _)| {
            *moment < now
                && call.kind != FrameKind::Host
                && outline.covers(span, call.called_from)
                && outline.names(span).any(|name| name == call.name)
        })?;
        let line = timeline.line(moment);
        if call.kind == FrameKind::Async {
            let is_awaited = outline
                .inside(span)
                .any(|part| matches!(part.kind, PartKind::Await));
            if !is_awaited {
                return Some(format!(
                    "`{}` is async, so calling it gives a promise, not the value that it returns.",
                    call.name
                ));
            }
        }
        let statement = outline
            .on_line(line)
            .find(|part| matches!(part.kind, PartKind::Return));
        let source = statement.map_or(call.phrase(), |it| {
            code(outline.text(it.span).lines().next().unwrap_or_default())
        });
        let returns = format!("Its value comes from {source}{}.", on_line(line));
        match (statement, ending) {
            (Some(statement), _) => {
                let earlier = Reading {
                    now: moment,
                    ..*self
                };
                Some(sentences([
                    Some(returns),
                    earlier.expression(statement.span),
                ]))
            }
            (None, Ending::Returned(value)) if value.text == "undefined" => {
                Some(format!("{} ends without a `return`.", call.phrase()))
            }
            _ => Some(returns),
        }
    }

    /// The write whose value is read. Many variables can share a name: the running call's
    /// own comes first, then one that holds what is printed.
    fn latest_write(&self, name: &str, is_printed: bool) -> Option<Write<'a>> {
        let running = self.timeline.running(self.now).map(|call| call.id);
        let mut writes = writes(self.timeline, name);
        writes.retain(|write| write.moment < self.now);
        writes.into_iter().max_by_key(|write| {
            (
                Some(write.variable.frame) == running,
                is_printed && holds(write, self.real),
                write.moment,
            )
        })
    }

    fn variable(&self, write: Write<'a>) -> String {
        let Self {
            timeline,
            now,
            guess,
            ..
        } = *self;
        let name = code(&write.variable.name);
        let mut history = writes(timeline, &write.variable.name);
        history.retain(|other| {
            (other.variable.frame, other.variable.key) == (write.variable.frame, write.variable.key)
        });
        let owner = timeline.call(write.variable.frame);
        let set = format!("{name} was last set{}.", place(timeline, write.moment));

        if write.variable.value.promise.is_some() {
            return format!(
                "{name} holds a promise, from line {}. That is an object, and only `then` or `await` gets at its value.",
                timeline.line(write.moment).unwrap_or_default()
            );
        }
        if history.iter().any(|other| other.how == How::Loop)
            && history
                .iter()
                .any(|other| (write.moment + 1..now).contains(&other.moment))
        {
            return own_for_each_pass(&name);
        }
        if let Some(cause) = self.lost_update(write, &history) {
            return cause;
        }
        let is_guess = |other: &&Write| holds(other, guess);
        if let Some(later) = history
            .iter()
            .filter(is_guess)
            .find(|other| other.moment > now)
        {
            if later.how == How::Loop {
                let pass = format!(
                    "{name} becomes {} only on a later pass of the loop.",
                    code(guess)
                );
                return sentences([
                    Some(pass),
                    self.list_of(write).and_then(|(_, source)| source),
                ]);
            }
            return format!(
                "{name} becomes {} only later,{}.",
                code(guess),
                place(timeline, later.moment)
            );
        }
        if history
            .iter()
            .filter(is_guess)
            .any(|other| other.moment < write.moment)
        {
            let is_callback = timeline.event(now).during != timeline.event(write.moment).during;
            let rule = match history.iter().any(|other| other.how == How::Loop) {
                true if is_callback => {
                    "The whole loop shares that one variable, and it has finished before any callback runs."
                }
                _ if is_callback
                    && timeline
                        .event(now)
                        .during
                        .is_some_and(|job| timeline.life(job).turn < Some(write.moment)) =>
                {
                    "The call stack empties between the callbacks of one task, such as a real click, and microtasks run then."
                }
                _ if is_callback => {
                    "A callback reads a variable when it runs, not when it is handed over."
                }
                true if timeline
                    .running(now)
                    .is_some_and(|call| call.entered > write.moment) =>
                {
                    "The whole loop shares that one variable, and it has finished before this call is made."
                }
                _ => "A variable keeps its latest value.",
            };
            return format!(
                "{name} did hold {} earlier, but was then changed{}. {rule}",
                code(guess),
                place(timeline, write.moment)
            );
        }
        match (write.how, owner) {
            (How::Parameter, Some(call)) => self.parameter(&name, &call),
            (How::Loop, _) => match self.list_of(write) {
                Some((list, source)) => {
                    let list = code(timeline.outline.text(list));
                    sentences([
                        Some(format!("{name} takes the items of {list} in order.")),
                        source,
                    ])
                }
                None => set,
            },
            (How::Caught, _) => format!(
                "{name} is the error that the `catch`{} took.",
                on_line(timeline.line(write.moment))
            ),
            _ => sentences([
                Some(set),
                self.assigned(write)
                    .or_else(|| self.gone_stale(write))
                    .or_else(|| self.namesake(write)),
            ]),
        }
    }

    /// The list from which a loop took this value, and where that list comes from.
    fn list_of(&self, write: Write) -> Option<(Span, Option<String>)> {
        let mut parts = self
            .timeline
            .outline
            .on_line(self.timeline.line(write.moment));
        let list = parts.find_map(|part| match part.kind {
            PartKind::Loop { list } => list,
            _ => None,
        })?;
        let earlier = Reading {
            now: write.moment,
            ..*self
        };
        Some((list, earlier.expression(list)))
    }

    /// A call read the variable, paused while another changed it, and then wrote over that.
    fn lost_update(&self, write: Write, history: &[Write]) -> Option<String> {
        let timeline = self.timeline;
        let (outline, name) = (timeline.outline, write.variable.name.as_str());
        let call = timeline.running(write.moment)?;
        let (value, reads_target) = assignment(timeline, write)?;
        let has_await = outline
            .inside(value)
            .any(|part| matches!(part.kind, PartKind::Await));
        let read = if has_await && (reads_target || outline.names(value).next() == Some(name)) {
            timeline
                .exits()
                .rfind(|(moment, it, _)| *moment < write.moment && it.id == call.id)?
                .0
        } else {
            let copies = outline.names(value).flat_map(|copy| writes(timeline, copy));
            let mut copies =
                copies.filter(|copy| copy.variable.frame == call.id && copy.moment < write.moment);
            let is_of_it = |copy: &Write| {
                assignment(timeline, *copy)
                    .is_some_and(|(value, _)| outline.names(value).any(|it| it == name))
            };
            copies.find(is_of_it)?.moment
        };
        let other = history
            .iter()
            .rfind(|other| (read..write.moment).contains(&other.moment))?;
        let other_call = timeline
            .running(other.moment)
            .filter(|other| other.id != call.id)?;
        if call.phrase() == other_call.phrase() {
            return Some(format!(
                "Each call of {} read {}{} before it paused. When they carried on, each wrote over the change of the one before.",
                call.phrase(),
                code(name),
                on_line(timeline.line(read))
            ));
        }
        Some(format!(
            "{} read {}{} before it paused. Meanwhile {} changed it{}. Then {} carried on from the old value, and wrote over that change.",
            call.phrase(),
            code(name),
            on_line(timeline.line(read)),
            other_call.phrase(),
            on_line(timeline.line(other.moment)),
            call.phrase(),
        ))
    }

    /// What is remarkable about the value that a statement stored.
    fn assigned(&self, write: Write) -> Option<String> {
        let timeline = self.timeline;
        let (outline, (value, _)) = (timeline.outline, assignment(timeline, write)?);
        let method = outline.inside(value).find_map(|part| match &part.kind {
            PartKind::Call { name, .. } if ARRAY_METHODS.contains(&name.as_str()) => Some(name),
            _ => None,
        });
        let calls_async = timeline
            .calls()
            .any(|call| call.kind == FrameKind::Async && outline.covers(value, call.called_from));
        if let Some(method) =
            method.filter(|_| calls_async && !outline.text(value).starts_with("await"))
        {
            return Some(format!(
                "`{method}` does not wait for an async callback. It gets a promise from each call, and any promise counts as true."
            ));
        }
        if outline.text(value).starts_with("yield") {
            return Some("A `yield` gives the argument of the `next` call that resumes it. The first `next` only starts the generator, so its argument is lost.".into());
        }
        if outline.text(value).starts_with("await") {
            let mut pauses = timeline.exits().rev().filter(|&(moment, call, _)| {
                moment < write.moment && call.id == write.variable.frame
            });
            let Ending::Awaits(Some(awaited)) = pauses.next()?.2 else {
                return None;
            };
            return Some(match awaited.promise {
                Some(promise) => format!("It is {}", result_of(timeline, promise, self.guess)?),
                None => {
                    "What is awaited there is not a promise, so `await` gives it back as it is."
                        .into()
                }
            });
        }
        Reading {
            now: write.moment,
            ..*self
        }
        .call_in(value)
    }

    /// The value was worked out from a variable that has changed since, or on one pass of a loop.
    fn gone_stale(&self, write: Write) -> Option<String> {
        let (value, _) = assignment(self.timeline, write)?;
        let outline = self.timeline.outline;
        let mut scopes = outline
            .around(value)
            .take_while(|part| !matches!(part.kind, PartKind::Function));
        let line = self.timeline.program.code[..value.start as usize]
            .rsplit(['\n', ';', '{'])
            .next()?;
        let is_declared = ["const ", "let "]
            .iter()
            .any(|word| line.trim_start().starts_with(word));
        if is_declared && scopes.any(|part| matches!(part.kind, PartKind::Loop { .. })) {
            return Some(own_for_each_pass(&code(&write.variable.name)));
        }
        let has_changed = |name: &&str| {
            let mut changes = writes(self.timeline, name).into_iter();
            changes.any(|it| {
                it.how == How::Statement && (write.moment + 1..self.now).contains(&it.moment)
            })
        };
        let source = self.timeline.outline.names(value).find(has_changed)?;
        Some(format!(
            "It was worked out once, and does not follow later changes to {}.",
            code(source)
        ))
    }

    /// Another variable has the same name.
    fn namesake(&self, write: Write) -> Option<String> {
        let (timeline, own) = (self.timeline, write.variable);
        let writes = writes(timeline, &own.name);
        let others = writes
            .iter()
            .filter(|other| (other.variable.frame, other.variable.key) != (own.frame, own.key));
        let other = others.min_by_key(|other| !holds(other, self.guess))?;
        let owner = timeline.call(own.frame)?;
        Some(
            match other.variable.key == own.key && own.frame != FrameId::SCRIPT {
                true => format!(
                    "Each call of {} makes its own {}, which keeps its value for as long as it is in use.",
                    if is_anonymous(owner.name) {
                        owner.phrase()
                    } else {
                        code(owner.name)
                    },
                    code(&own.name)
                ),
                false => format!(
                    "The {}{} is a different variable with the same name.",
                    code(&own.name),
                    on_line(timeline.line(other.moment))
                ),
            },
        )
    }

    fn parameter(&self, name: &str, call: &Call) -> String {
        let job = self
            .timeline
            .event(call.entered)
            .during
            .filter(|_| call.called_from.is_none());
        if job.is_some_and(|job| {
            self.timeline.kind(job) == Some(&JobKind::Reaction { method: "finally" })
        }) {
            return "A `finally` callback is given no argument.".into();
        }
        let result = job
            .and_then(|job| result_of(self.timeline, self.timeline.promise_of(job)?, self.guess));
        match (result, call.called_from) {
            (Some(result), _) => format!("{name} is {result}"),
            (_, Some(line)) => {
                format!("{name} is a parameter, and holds what the call on line {line} passes in.")
            }
            _ if call.name.starts_with("MutationObserver") => {
                format!("{name} holds every change since the callback last ran, in one batch.")
            }
            _ => format!(
                "{name} is a parameter, and holds what the host passes to {}.",
                call.phrase()
            ),
        }
    }
}

fn own_for_each_pass(name: &str) -> String {
    format!(
        "With `let` or `const`, each pass of the loop has its own {name}, and a callback keeps the one from its pass."
    )
}
