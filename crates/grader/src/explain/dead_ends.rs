//! A value that the learner expects to see printed, and where it goes instead.

use super::outline::{Part, PartKind, fill, fixed_length};
use super::timeline::Timeline;
use model::JobId;
use model::trace::{EventKind, FrameKind, LoopEvent, Outcome, Value};
use model::words::{code, on_line};
use oxc_span::Span;

/// Why `guess` does not reach the call of `console.log` at `print`.
pub(super) fn of_value(timeline: &Timeline, guess: &str, print: Span) -> Option<String> {
    ignored_by_a_chain(timeline, guess).or_else(|| in_cancelled_job(timeline, guess, print))
}

/// `guess` is written in just one place, from which a chain does not pass it on.
fn ignored_by_a_chain(timeline: &Timeline, guess: &str) -> Option<String> {
    let outline = timeline.outline;
    let is_guess = |part: &&Part| matches!(&part.kind, PartKind::Text(text) if text == guess);
    let mut places = outline.parts.iter().filter(is_guess);
    let text = places.next().filter(|_| places.next().is_none())?.span;
    let line = outline.line(text);
    if outline.is_printed(text) {
        return None;
    }
    let function = outline.function_around(text);
    let is_in_argument = |(_, arguments): (Span, &[Span])| {
        arguments
            .first()
            .is_some_and(|it| it.contains_inclusive(text))
    };
    let is_given_to_then = outline.calls("then", Some(line)).any(is_in_argument)
        && timeline.lacks_callback(Some(line));
    if is_given_to_then {
        return Some(format!(
            "{} is on line {line}, where `then` is given a value and not a function. It ignores that, and passes on the result from before it.",
            code(guess)
        ));
    }
    let is_thrown =
        outline.text(function?).contains("throw") || outline.text(function?).contains("reject");
    (outline.receiver(function?)?.0 == "finally" && !is_thrown).then(|| format!(
        "{} is on line {line}, in a `finally` callback. `finally` ignores what its callback returns, and passes on the value or the rejection from before it.",
        code(guess)
    ))
}

/// A call that was given `guess` asked for the callback around `print`, and that was cancelled.
fn in_cancelled_job(timeline: &Timeline, guess: &str, print: Span) -> Option<String> {
    let line = timeline
        .outline
        .line(timeline.outline.function_around(print)?);
    let asker = |id: JobId| {
        let job = timeline.job(id).filter(|job| job.line == Some(line))?;
        let call = timeline.running(job.asked_at)?;
        let mut arguments = call.arguments.iter();
        arguments.any(|it| it.unquoted() == guess).then_some(call)
    };
    let mut events = timeline.trace.events.iter().enumerate();
    events.find_map(|(moment, event)| {
        let EventKind::Loop(LoopEvent::Cancelled { job }) = event.kind else {
            return None;
        };
        let (asker, canceller) = (asker(job)?, timeline.running(moment)?);
        Some(format!(
            "{} does set a timer for it, but {} cancels that{}, before it is due.",
            asker.phrase(),
            canceller.phrase(),
            on_line(event.line)
        ))
    })
}

/// The `try` block that could have printed `typed` from its `catch`, but that itself prints the
/// run's line at `next`.
pub(super) fn uncaught_try(timeline: &Timeline, typed: &str, next: usize) -> Option<(Span, Span)> {
    let (outline, (printing, pieces)) = (timeline.outline, timeline.source_of(next)?);
    let could_print =
        |part: &Part| matches!(&part.kind, PartKind::Print(it) if fill(it, typed).is_some());
    outline.parts.iter().find_map(|part| match part.kind {
        PartKind::Catch { tried }
            if tried.contains_inclusive(printing) && fill(pieces, typed).is_none() =>
        {
            Some((
                tried,
                outline.inside(part.span).find(|it| could_print(it))?.span,
            ))
        }
        _ => None,
    })
}

/// The call of `console.log` in a `try` block that would print `typed`, if its `catch` prints the
/// run's line at `next` instead. The block comes first.
pub(super) fn abandoned_try(timeline: &Timeline, typed: &str, next: usize) -> Option<(Span, Span)> {
    let (outline, (printing, printed)) = (timeline.outline, timeline.source_of(next)?);
    let fits_better = |part: &&Part| matches!(&part.kind, PartKind::Print(it) if fixed_length(it) > fixed_length(printed) && fill(it, typed).is_some());
    outline.around(printing).find_map(|part| match part.kind {
        PartKind::Catch { tried } => Some((tried, outline.inside(tried).find(fits_better)?.span)),
        _ => None,
    })
}

/// `guess` is given to a `resolve` or `reject` whose promise has a result already.
pub(super) fn settled_too_late(timeline: &Timeline, guess: &str) -> Option<String> {
    let is_guess = |value: &Value| value.unquoted() == guess;
    let call = timeline.calls().find(|call| {
        call.kind == FrameKind::Host
            && call.is_settling()
            && call.arguments.first().is_some_and(is_guess)
    })?;
    let mut outcomes = timeline.trace.promises.iter().flat_map(|it| &it.outcome);
    let is_a_result = outcomes.any(|(Outcome::Fulfilled(it) | Outcome::Rejected(it))| is_guess(it));
    (!is_a_result).then(|| {
        format!(
            "{}{} comes too late. A promise keeps its first result, and ignores any later one.",
            call.phrase(),
            on_line(call.line)
        )
    })
}
