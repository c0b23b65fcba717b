//! Why a `catch` block runs, or does not.

use super::appearances::RACE_RULE;
use super::calls::Call;
use super::outline::{Part, PartKind};
use super::timeline::Timeline;
use super::{dead_ends, same_job, sentences};
use model::trace::{CodeEvent, FrameKind, Outcome};
use model::words::{code, on_line};
use oxc_span::Span;

/// Why `typed` and the run's line at `next` are on different sides of a `try` and its `catch`.
pub(super) fn why_not_caught(timeline: &Timeline, typed: &str, next: usize) -> Option<String> {
    if let Some((tried, print)) = dead_ends::abandoned_try(timeline, typed, next) {
        return Some(sentences([
            Some(jumped_to_catch(timeline, tried, print)?),
            fetches(timeline, tried)
                .then(|| "`fetch` is rejected when there is no response at all.".into()),
        ]));
    }
    let (tried, print) = dead_ends::uncaught_try(timeline, typed, next)?;
    let opening = format!(
        "That would come from the `catch` block, on line {}, but this time no error is thrown.",
        timeline.outline.line(print)
    );
    Some(sentences([Some(opening), fetch_rule(timeline, tried)]))
}

fn fetches(timeline: &Timeline, tried: Span) -> bool {
    timeline.outline.names(tried).any(|name| name == "fetch")
}

fn fetch_rule(timeline: &Timeline, tried: Span) -> Option<String> {
    fetches(timeline, tried)
        .then(|| "`fetch` is fulfilled by any response, even one with an error status.".into())
}

/// The error that is in flight at `moment`, as the subject of a sentence.
pub(super) fn latest_error(timeline: &Timeline, moment: usize) -> String {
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

pub(super) fn has_caught(timeline: &Timeline, block: Span) -> bool {
    catches(timeline, block).is_some()
}

pub(super) fn jumped_to_catch(timeline: &Timeline, block: Span, span: Span) -> Option<String> {
    let is_its_catch =
        |part: &&Part| matches!(part.kind, PartKind::Catch { tried } if tried == block);
    let moment = catches(
        timeline,
        timeline.outline.parts.iter().find(is_its_catch)?.span,
    )?;
    let skips = format!(
        "{} skips the rest of the `try` block, line {} included.",
        latest_error(timeline, moment),
        timeline.outline.line(span)
    );
    let is_race = |part: &Part| matches!(&part.kind, PartKind::Call { name, .. } if name == "race");
    let races = skips.starts_with("the `await`") && timeline.outline.inside(block).any(is_race);
    Some(sentences([Some(skips), races.then(|| RACE_RULE.into())]))
}

/// Why no error comes out of the `try` block at `tried`.
pub(super) fn nothing_caught(timeline: &Timeline, tried: Span) -> String {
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
