//! Why a function is never called.

use super::appearances::RACE_RULE;
use super::calls::Call;
use super::outline::PartKind;
use super::timeline::{Report, Timeline};
use super::unreached::{calls_of, cause};
use super::{line_name, same_job, sentences};
use model::trace::{CodeEvent, Ending, Event, EventKind, FrameKind, LoopEvent, Outcome, PromiseId};
use model::words::{code, on_line};
use model::{Host, Note, Queue};
use oxc_span::Span;

pub(super) fn never_called(timeline: &Timeline, function: Span) -> Option<String> {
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
                .or_else(|| listed_functions(timeline))
                .unwrap_or_else(rule),
        );
    };
    let line = Some(outline.line(function));
    let partner = outline.siblings(function)?[0];
    // The call is on the line of its first argument, or on the one before.
    let first = outline.line(partner);
    let mut attachments = [first, first - 1]
        .into_iter()
        .flat_map(|line| timeline.attachments(receiver, Some(line)));
    if let Some((_, promise)) = attachments.next() {
        let partner_throws = position == 1
            && timeline.exits().any(|(_, call, ending)| {
                *ending == Ending::Threw && outline.covers(partner, call.line)
            });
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
        let event = outline.text(partner).trim_matches(['"', '\'', '`']);
        let is_its_emit = |call: &Call| {
            call.name.ends_with(".emit") && call.arguments.first().is_some_and(|it| it.unquoted() == event)
        };
        let mut emits = timeline.exits().filter(|(_, call, _)| is_its_emit(call));
        let failed_emit = emits.find(|(_, call, ending)| **ending == Ending::Threw && call.line > line).map(|(_, call, _)| call);
        let stopper = timeline.calls().find(|call| ["Propagation", "removeEventListener", ".off"].iter().any(|end| call.name.ends_with(end)));
        Some(match stopper {
            Some(call) => format!("It is in a listener, and {}{} keeps the event from it.", code(call.name), on_line(call.line)),
            None if let Some(sent) = timeline.calls().find(|call| same_job::is_dispatch(call) && added.is_some_and(|added| call.entered < added.entered && call.arguments.first() == added.arguments.first())) => format!(
                "The event is sent{}, before this listener is added. Events are not kept for later listeners.", on_line(sent.line)
            ),
            None if let Some(call) = failed_emit => format!(
                "It is in a listener, but an earlier one throws. That ends {}{}, before it comes to the rest.", code(call.name), on_line(call.line)
            ),
            None if let Some(call) = timeline.calls().find(is_its_emit) => format!(
                "{}{} calls the listeners that there are at that moment, and this one is not among them. Events are not kept for later listeners.", code(call.name), on_line(call.line)
            ),
            None => format!("It is in a listener that is added{}, and no such event reaches it after that. Earlier events are not kept for it.", on_line(line)),
        })
    })
}

/// Why a callback that is attached to `promise` is not called.
fn skipped(timeline: &Timeline, promise: PromiseId, is_for_rejection: bool) -> String {
    match (&timeline.promise(promise).outcome, is_for_rejection) {
        (Some(Outcome::Fulfilled(_)), true) => sentences([
            Some("It is in a callback for a rejection, but the promise that it is attached to is fulfilled, so it is skipped.".into()),
            why_no_rejection(timeline, promise),
        ]),
        (Some(Outcome::Rejected(_)), false) if timeline.promise(promise).origin.as_deref() == Some("Promise.race") => {
            format!("It is in a `then` callback, but its promise is rejected. {RACE_RULE}")
        }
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

/// Why `promise` is fulfilled, although there was an error further up its chain.
fn why_no_rejection(timeline: &Timeline, promise: PromiseId) -> Option<String> {
    let settler = timeline.event(timeline.settled_at(promise)?).during?;
    timeline.causes(settler).find_map(|link| {
        let source = timeline.promise(timeline.promise_of(link)?);
        let (moment, call, ending) = timeline.last_exit(link)?;
        let Ending::Returned(value) = ending else {
            return None;
        };
        match source.outcome {
            Some(Outcome::Rejected(_)) => Some(format!(
                "{} has handled the error, and the chain goes on as normal.",
                call.phrase()
            )),
            _ if value.promise.is_none() && value.text.contains("Error") => Some(format!(
                "{} returns an error and does not throw it, so it is a value like any other.",
                line_name(timeline.line(moment))
            )),
            _ => None,
        }
    })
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

/// Says so if a combinator is given functions in the place of promises.
pub(super) fn listed_functions(timeline: &Timeline) -> Option<String> {
    let call = timeline.calls().find(|call| {
        [
            "Promise.all",
            "Promise.allSettled",
            "Promise.any",
            "Promise.race",
        ]
        .contains(&call.name)
            && call
                .arguments
                .first()
                .is_some_and(|list| list.text.contains("Function") || list.text.contains('ƒ'))
    })?;
    Some(format!(
        "`{}`{} is given functions, and it calls nothing in its list.",
        call.name,
        on_line(call.line)
    ))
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

pub(super) fn cancelled(timeline: &Timeline, function: Span) -> Option<String> {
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
pub(super) fn process_ended(timeline: &Timeline) -> Option<String> {
    let report = timeline.report(*timeline.run.uncaught.first()?)?;
    let what = if report == Report::Error {
        "an uncaught error"
    } else {
        "an unhandled rejection"
    };
    (timeline.program.host == Host::Node)
        .then(|| format!("Before then, {what} makes Node end the program."))
}
