//! Code that the learner expected to run, and why it does not.

use super::calls::Call;
use super::outline::{Part, PartKind, fill};
use super::timeline::{Report, Timeline};
use super::{dead_ends, same_job, sentences, value};
use model::trace::{CodeEvent, Ending, Event, EventKind, FrameKind, LoopEvent, Outcome, PromiseId};
use model::words::{code, is_anonymous, on_line};
use model::{Host, Note, Queue};
use oxc_span::Span;

/// Why the call of `console.log` at `print` never runs.
pub(super) fn why_never(timeline: &Timeline, print: Span) -> String {
    let line = timeline.outline.line(print);
    let before = timeline.program.code.get(..print.start as usize);
    let before = before.and_then(|code| code.rsplit('\n').next());
    // The line itself may well run, as in `if (ready) console.log("go")`.
    let opening = match before.is_none_or(|it| matches!(it.trim(), "" | "console.log(")) {
        true => format!("Line {line} never runs."),
        false if !timeline.outline.is_printed(print) => {
            format!("It is written on line {line}, in code that never runs.")
        }
        false => format!("The call that would print it, on line {line}, is never made."),
    };
    sentences([Some(opening), cause(timeline, print)])
}

/// Why `typed` is not printed, if it is written in a `catch` block or a function that never runs.
pub(super) fn why_not_this_text(timeline: &Timeline, typed: &str) -> Option<String> {
    let is_typed = |part: &&Part| matches!(&part.kind, PartKind::Text(text) if text == typed);
    let text = timeline.outline.parts.iter().find(is_typed)?.span;
    let is_skipped = |part: &Part| match part.kind {
        PartKind::Catch { .. } => !has_caught(timeline, part.span),
        PartKind::Function => calls_of(timeline, part.span).is_empty(),
        _ => false,
    };
    (timeline.trace.follows_code && timeline.outline.around(text).any(is_skipped))
        .then(|| why_never(timeline, text))
}

/// Why the run's line at `next` comes from a `try` block, where `typed` would come from its `catch`.
pub(super) fn why_not_caught(timeline: &Timeline, typed: &str, next: usize) -> Option<String> {
    let (tried, print) = dead_ends::uncaught_try(timeline, typed, next)?;
    let opening = format!(
        "That would come from the `catch` block, on line {}, but this time no error is thrown.",
        timeline.outline.line(print)
    );
    Some(sentences([Some(opening), fetch_rule(timeline, tried)]))
}

fn fetch_rule(timeline: &Timeline, tried: Span) -> Option<String> {
    let fetches = timeline.outline.names(tried).any(|name| name == "fetch");
    fetches.then(|| "`fetch` is fulfilled by any response, even one with an error status.".into())
}

/// If just one call of `console.log` could print `typed` and never runs, it was that one.
pub(super) fn why_not_the_only_silent_line(timeline: &Timeline, typed: &str) -> Option<String> {
    let mut silent = timeline
        .outline
        .parts
        .iter()
        .filter(|part| match &part.kind {
            PartKind::Print(pieces) => {
                fill(pieces, typed).is_some()
                    && timeline.prints_from(part.span, pieces).next().is_none()
            }
            _ => false,
        });
    let only = silent.next().filter(|_| silent.next().is_none())?;
    Some(why_never(timeline, only.span))
}

/// Why an error that the learner expects to see reported is not.
pub(super) fn why_not_reported(timeline: &Timeline, typed: &str) -> Option<String> {
    if !typed.starts_with("Uncaught") || !timeline.run.uncaught.is_empty() {
        return None;
    }
    let handler = timeline.code().find(|(_, event)| match event {
        CodeEvent::Entered { name, .. } => name.starts_with("catch callback"),
        event => matches!(event, CodeEvent::Caught { .. }),
    });
    Some(match handler {
        Some((moment, _)) => format!(
            "The `catch`{} takes the error, so there is nothing to report.",
            on_line(timeline.line(moment))
        ),
        None => "No error goes uncaught in this program.".into(),
    })
}

/// Why the call of `console.log` at `print`, which has run, does not run once more.
pub(super) fn why_not_again(timeline: &Timeline, print: Span) -> Option<String> {
    let outline = timeline.outline;
    let function = outline.function_around(print)?;
    let last = *calls_of(timeline, function).last()?;
    stopped_short(timeline, &last, print).or_else(|| cancelled(timeline, function))
}

fn cause(timeline: &Timeline, span: Span) -> Option<String> {
    if !timeline.trace.follows_code {
        return None;
    }
    let outline = timeline.outline;
    let function = outline
        .around(span)
        .find(|part| matches!(part.kind, PartKind::Function));
    let calls = match function {
        Some(function) => calls_of(timeline, function.span),
        None => Vec::from_iter(timeline.calls().find(|call| call.kind == FrameKind::Script)),
    };
    let Some(last) = calls.last() else {
        return never_called(timeline, function?.span);
    };
    let guards = || {
        outline
            .around(span)
            .take_while(|part| !matches!(part.kind, PartKind::Function))
    };
    let in_catch = guards().find_map(|part| match part.kind {
        PartKind::Catch { tried } if !has_caught(timeline, part.span) => {
            Some(nothing_caught(timeline, tried))
        }
        PartKind::Try => jumped_to_catch(timeline, part.span, span),
        _ => None,
    });
    // A branch can be the very same text as the call, as in `if (ready) console.log("go")`.
    let branch = outline.parts.iter().rev().find_map(|part| match part.kind {
        PartKind::Branch { test, when }
            if part.span.contains_inclusive(span)
                && function.is_none_or(|function| function.span.contains_inclusive(part.span)) =>
        {
            Some((test, when))
        }
        _ => None,
    });
    in_catch
        .or_else(|| stopped_short(timeline, last, span))
        .or_else(|| {
            let (test, when) = branch?;
            let rule = format!(
                "It needs {} to be {when} on line {}, and it never is when that line runs.",
                code(outline.text(test)),
                outline.line(test)
            );
            let end = timeline.exits().rfind(|(_, call, _)| call.id == last.id)?.0;
            let late = outline
                .names(test)
                .find_map(|name| value::changed_later(timeline, name, end));
            Some(sentences([Some(rule), late]))
        })
}

/// The calls of the function at `function`.
fn calls_of<'a>(timeline: &Timeline<'a>, function: Span) -> Vec<Call<'a>> {
    let outline = timeline.outline;
    let line = outline.line(function);
    let on_line =
        |part: &&Part| matches!(part.kind, PartKind::Function) && outline.line(part.span) == line;
    let shares_line = outline.parts.iter().filter(on_line).count() > 1;
    // The trace names a function that has no name for what it was given to.
    let receiver = outline
        .receiver(function)
        .map(|(name, _)| name)
        .filter(|_| shares_line);
    let is_its_name = |name: &str| match receiver {
        Some(receiver) if name.contains(" callback, line ") => name.contains(receiver),
        Some("Promise") | None => true,
        Some(_) => is_anonymous(name) && !name.starts_with("executor"),
    };
    let is_own = |call: &Call| !matches!(call.kind, FrameKind::Host | FrameKind::Script);
    timeline
        .calls()
        .filter(|call| is_own(call) && call.line == Some(line) && is_its_name(call.name))
        .collect()
}

/// How `call` ended, if that was before it came to `span`.
fn stopped_short(timeline: &Timeline, call: &Call, span: Span) -> Option<String> {
    let (moment, _, ending) = timeline.exits().rfind(|(_, it, _)| it.id == call.id)?;
    let (name, line) = (call.phrase(), timeline.line(moment));
    let is_before = line < Some(timeline.outline.line(span));
    Some(match ending {
        Ending::Threw => format!(
            "{} ends {name} before it gets there.",
            latest_error(timeline, moment)
        ),
        Ending::Returned(_) if is_before && timeline.outline.has_return(line) => {
            let outline = timeline.outline;
            let test = outline.on_line(line).find_map(|part| match part.kind {
                PartKind::Branch { test, .. } => Some(test),
                _ => None,
            });
            let mut tested = test.into_iter().flat_map(|test| outline.names(test));
            sentences([
                Some(format!(
                    "{name} returns{}, before it gets there.",
                    on_line(line)
                )),
                tested.find_map(|name| value::around(timeline, name, moment)),
            ])
        }
        Ending::Awaits(_) => process_ended(timeline).unwrap_or_else(|| {
            format!(
                "{name} pauses at the `await`{}, and that promise stays pending for ever.",
                on_line(line)
            )
        }),
        Ending::Yielded(_) => format!(
            "{name} pauses at the `yield`{}, and is never asked for another value.",
            on_line(line)
        ),
        Ending::Stopped => "The program has exited by then.".into(),
        Ending::Returned(_) => return None,
    })
}

/// The error that is in flight at `moment`, as the subject of a sentence.
fn latest_error(timeline: &Timeline, moment: usize) -> String {
    let job = timeline.event(moment).during;
    let mut events = timeline
        .code()
        .rev()
        .filter(|&(at, _)| at <= moment && timeline.event(at).during == job);
    let error = events.find_map(|(at, event)| match event {
        CodeEvent::Thrown { .. } => Some(format!(
            "the error that is thrown{}",
            on_line(timeline.line(at))
        )),
        CodeEvent::Resumed {
            result: Some(Outcome::Rejected(_)),
            ..
        } => Some(format!(
            "the `await`{} throws, because its promise is rejected. That",
            on_line(timeline.line(at))
        )),
        _ => None,
    });
    error.unwrap_or_else(|| "an error".into())
}

fn catches(timeline: &Timeline, block: Span) -> Option<usize> {
    let is_it = |&(moment, event): &(usize, &CodeEvent)| {
        matches!(event, CodeEvent::Caught { .. })
            && timeline.outline.covers(block, timeline.line(moment))
    };
    timeline.code().find(is_it).map(|(moment, _)| moment)
}

fn has_caught(timeline: &Timeline, block: Span) -> bool {
    catches(timeline, block).is_some()
}

fn jumped_to_catch(timeline: &Timeline, block: Span, span: Span) -> Option<String> {
    let is_its_catch =
        |part: &&Part| matches!(part.kind, PartKind::Catch { tried } if tried == block);
    let moment = catches(
        timeline,
        timeline.outline.parts.iter().find(is_its_catch)?.span,
    )?;
    Some(format!(
        "{} skips the rest of the `try` block, line {} included.",
        latest_error(timeline, moment),
        timeline.outline.line(span)
    ))
}

/// Why no error comes out of the `try` block at `tried`.
fn nothing_caught(timeline: &Timeline, tried: Span) -> String {
    let outline = timeline.outline;
    let escape = timeline.throws().find_map(|moment| {
        let (stack, thrown) = (timeline.stack(moment), on_line(timeline.line(moment)));
        let is_made_here = |call: &&Call| match call.kind {
            FrameKind::Host => outline.covers(tried, call.line),
            _ => outline.covers(tried, call.called_from),
        };
        let mut inner = stack.iter().skip_while(|call| !is_made_here(call));
        let job = timeline.event(moment).during?;
        match inner.find(|call| call.kind == FrameKind::Async || call.name == "new Promise" || same_job::is_dispatch(call)) {
            Some(call) if call.name == "new Promise" => Some(format!(
                "The error{thrown} is in an executor, so `new Promise` takes it and rejects its promise."
            )),
            Some(call) if call.kind == FrameKind::Async => Some(format!(
                "{} is async, so the error{thrown} only rejects its promise. A `try` sees that only if it awaits the promise.", call.phrase()
            )),
            Some(call) => Some(format!("The error{thrown} is in a listener, so it is reported there and never reaches the caller of {}.", code(call.name))),
            None => (outline.covers(tried, timeline.job(job)?.line) && timeline.job(job)?.taken_by().is_some()).then(|| format!(
                "The error{thrown} is thrown later, when {} runs. By then the `try` block has finished.", timeline.name(job)
            )),
        }
    });
    let escape = escape.or_else(|| fetch_rule(timeline, tried));
    let rule = "It is in a `catch` block, which takes only errors that are thrown while its `try` block is running.";
    sentences([
        Some(rule.into()),
        escape.or_else(|| Some("No error reaches it.".into())),
    ])
}

fn never_called(timeline: &Timeline, function: Span) -> Option<String> {
    let outline = timeline.outline;
    let Some((receiver, position)) = outline.receiver(function) else {
        let rule = || {
            format!(
                "It is in the function on line {}, which is never called. Writing a function does not run it.",
                outline.line(function)
            )
        };
        return Some(
            cancelled(timeline, function)
                .or_else(|| process_ended(timeline))
                .or_else(|| only_listed(timeline, function))
                .unwrap_or_else(rule),
        );
    };
    let line = Some(outline.line(function));
    // The call is on the line of its first argument, or on the one before.
    let first = outline.line(outline.siblings(function)?[0]);
    let mut attachments = [first, first - 1]
        .into_iter()
        .flat_map(|line| timeline.attachments(receiver, Some(line)));
    if let Some((_, promise)) = attachments.next() {
        let partner = outline.siblings(function)?[0];
        let partner_throws = position == 1
            && timeline
                .throws()
                .any(|at| outline.covers(partner, timeline.line(at)));
        return Some(sentences([
            Some(skipped(
                timeline,
                promise,
                receiver == "catch" || position == 1,
            )),
            partner_throws
                .then(|| "An error in the callback beside it goes to the next link.".into()),
        ]));
    }
    let added = timeline.calls().find(|call| {
        call.kind == FrameKind::Host && call.name.ends_with(receiver) && call.line == line
    });
    let is_listener = matches!(receiver, "addEventListener" | "on" | "once");
    cancelled(timeline, function).or_else(|| process_ended(timeline)).or_else(|| starved(timeline)).or_else(|| {
        if !is_listener {
            return cause(timeline, function).filter(|_| added.is_none());
        }
        let stopper = timeline.calls().find(|call| ["Propagation", "removeEventListener", ".off"].iter().any(|end| call.name.ends_with(end)));
        Some(match stopper {
            Some(call) => format!("It is in a listener, and {}{} keeps the event from it.", code(call.name), on_line(call.line)),
            None if let Some(sent) = timeline.calls().find(|call| same_job::is_dispatch(call) && added.is_some_and(|added| call.entered < added.entered && call.arguments.first() == added.arguments.first())) => format!(
                "The event is sent{}, before this listener is added. Events are not kept for later listeners.", on_line(sent.line)
            ),
            None => format!("It is in a listener that is added{}, and no such event reaches it after that. Earlier events are not kept for it.", on_line(line)),
        })
    })
}

/// Why a callback that is attached to `promise` is not called.
fn skipped(timeline: &Timeline, promise: PromiseId, is_for_rejection: bool) -> String {
    match (&timeline.promise(promise).outcome, is_for_rejection) {
        (Some(Outcome::Fulfilled(_)), true) => "It is in a callback for a rejection, but the promise that it is attached to is fulfilled, so it is skipped.".into(),
        (Some(Outcome::Rejected(reason)), false) => {
            let is_it = |&moment: &usize| timeline.event(moment).code() == Some(&CodeEvent::Thrown { value: reason.clone() });
            let by = timeline.throws().find(is_it).map(|moment| format!(" by the error{}", on_line(timeline.line(moment))));
            format!("It is in a `then` callback, but its promise is rejected{}. A rejection skips `then` callbacks until it meets a handler.", by.unwrap_or_default())
        }
        (None, _) if let Some(line) = empty_race(timeline, promise) => format!(
            "It waits for the `Promise.race` on line {line}. That has an empty list, so nothing ever gives it a result."
        ),
        _ => process_ended(timeline).unwrap_or_else(|| "Its callback is attached to a promise that stays pending for ever.".into()),
    }
}

/// The line of the `Promise.race` that made `promise`, if it was given an empty list.
fn empty_race(timeline: &Timeline, promise: PromiseId) -> Option<u32> {
    let line = timeline.promise(promise).line;
    let is_it = |call: Call| {
        call.name == "Promise.race"
            && call.line == line
            && call.arguments.first().is_some_and(|it| it.text == "[]")
    };
    line.filter(|_| timeline.calls().any(is_it))
}

/// Says so if the function's name is in the list of a combinator, which calls nothing.
fn only_listed(timeline: &Timeline, function: Span) -> Option<String> {
    let outline = timeline.outline;
    let name = outline.name_of(function)?;
    outline.parts.iter().find_map(|part| match &part.kind {
        PartKind::Call { name: method, arguments }
            if matches!(method.as_str(), "all" | "allSettled" | "any" | "race")
                && outline.names(*arguments.first()?).any(|it| it == name) =>
        {
            Some(format!(
                "Line {} lists `{name}` without calling it, and `Promise.{method}` calls nothing in its list.",
                outline.line(part.span)
            ))
        }
        _ => None,
    })
}

fn cancelled(timeline: &Timeline, function: Span) -> Option<String> {
    let outline = timeline.outline;
    let names = Vec::from_iter(calls_of(timeline, function).iter().map(|call| call.name));
    let header = outline.text(function).split('(').next()?;
    timeline.trace.events.iter().find_map(|event| {
        let EventKind::Loop(LoopEvent::Cancelled { job: id }) = event.kind else {
            return None;
        };
        let job = timeline.job(id)?;
        let is_it = match job.function.as_deref() {
            Some(name) => names.contains(&name) || header.split(' ').any(|word| word == name),
            None => job.line == Some(outline.line(function)),
        };
        is_it.then(|| format!("{} is cancelled{}.", timeline.name(id), on_line(event.line)))
    })
}

/// In a program that keeps going, microtasks may keep every task waiting.
fn starved(timeline: &Timeline) -> Option<String> {
    let is_task = |event: &Event| {
        matches!(event.kind, EventKind::Loop(LoopEvent::Taken { queue, .. })
            if !matches!(queue, Queue::Microtask | Queue::NextTick))
    };
    let is_starved = timeline.run.host_notes.contains(&Note::OnlyTheStart)
        && !timeline.trace.events.iter().any(is_task);
    is_starved.then(|| "It is in a task, and no task starts while microtasks keep coming.".into())
}

/// Under Node, an error that nothing handles is the end of the program.
fn process_ended(timeline: &Timeline) -> Option<String> {
    let report = timeline.report(*timeline.run.uncaught.first()?)?;
    let what = if report == Report::Error {
        "an uncaught error"
    } else {
        "an unhandled rejection"
    };
    (timeline.program.host == Host::Node)
        .then(|| format!("Before then, {what} makes Node end the program."))
}
