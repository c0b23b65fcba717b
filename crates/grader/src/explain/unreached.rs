//! Code that the learner expected to run, and why it does not.

use super::calls::Call;
use super::catches::{has_caught, jumped_to_catch, latest_error, nothing_caught};
use super::outline::{Part, PartKind, fill};
use super::sentences;
use super::timeline::Timeline;
use super::uncalled::{cancelled, listed_functions, never_called, process_ended};
use super::writes;
use model::trace::{CodeEvent, Ending, FrameKind};
use model::words::{code, is_anonymous, on_line};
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
    sentences([
        Some(opening),
        cause(timeline, print).or_else(|| listed_functions(timeline)),
    ])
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
    left_the_loop(timeline, &last)
        .or_else(|| stopped_short(timeline, &last, print))
        .or_else(|| cancelled(timeline, function))
}

/// Where the line that is printed at `moment` comes from, if that is a call that is made just once.
pub(super) fn called_once(timeline: &Timeline, moment: usize) -> Option<String> {
    let stack = timeline.stack(moment);
    let call = stack
        .iter()
        .find(|call| call.kind == FrameKind::Function && call.called_from.is_some())?;
    let calls = timeline.calls().filter(|other| other.name == call.name);
    (calls.count() == 1).then(|| format!(
        "It is printed during {}, which is called just once,{}. Each call runs the function's body once.",
        call.phrase(), on_line(call.called_from)
    ))
}

/// Why the call that has ended just before `now` did not get as far as `print`.
pub(super) fn why_not_this_time(
    timeline: &Timeline,
    print: Span,
    since: usize,
    now: usize,
) -> Option<String> {
    let calls = calls_of(timeline, timeline.outline.function_around(print)?);
    let has_just_returned = |call: &&Call| {
        timeline.exits().any(|(moment, it, ending)| {
            it.id == call.id
                && (since..now).contains(&moment)
                && matches!(ending, Ending::Returned(_) | Ending::Threw)
        })
    };
    stopped_short(timeline, calls.iter().rfind(has_just_returned)?, print)
}

/// `call` was made by a loop, and its error ended that, as nothing inside the loop caught it.
fn left_the_loop(timeline: &Timeline, call: &Call) -> Option<String> {
    let (moment, _, ending) = timeline.exits().rfind(|(_, it, _)| it.id == call.id)?;
    let mut around = timeline.outline.on_line(call.called_from);
    let nearest = around.find(|part| {
        matches!(
            part.kind,
            PartKind::Loop { .. } | PartKind::Try | PartKind::Function
        )
    })?;
    let is_in_try = around.any(|part| matches!(part.kind, PartKind::Try));
    (*ending == Ending::Threw && is_in_try && matches!(nearest.kind, PartKind::Loop { .. })).then(
        || {
            format!(
                "{} ends {}, and then the whole loop, since the `try` is outside that.",
                latest_error(timeline, moment),
                call.phrase()
            )
        },
    )
}

pub(super) fn cause(timeline: &Timeline, span: Span) -> Option<String> {
    if !timeline.trace.follows_code {
        return None;
    }
    let outline = timeline.outline;
    let function = outline.function_around(span);
    let calls = match function {
        Some(function) => calls_of(timeline, function),
        None => Vec::from_iter(timeline.calls().find(|call| call.kind == FrameKind::Script)),
    };
    let Some(last) = calls.last() else {
        return never_called(timeline, function?);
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
                && function.is_none_or(|function| function.contains_inclusive(part.span)) =>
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
                .find_map(|name| writes::changed_later(timeline, name, end));
            let is_tested = |call: &Call| call.kind == FrameKind::Async && outline.text(test).trim_start_matches('!').starts_with(&format!("{}(", call.name));
            let promise = timeline.calls().find(is_tested).map(|call| format!(
                "`{}` is async, so the test is given a promise, and any promise counts as true.", call.name));
            Some(sentences([Some(rule), promise.or(late)]))
        })
}

/// The calls of the function at `function`.
pub(super) fn calls_of<'a>(timeline: &Timeline<'a>, function: Span) -> Vec<Call<'a>> {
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
            let test = outline.condition_on(line);
            let mut tested = test.into_iter().flat_map(|test| outline.names(test));
            sentences([
                Some(format!(
                    "{name} returns{}, before it gets to line {}.",
                    on_line(line),
                    outline.line(span)
                )),
                tested.find_map(|name| writes::around(timeline, name, moment)),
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

/// Why a file's line is not printed again, if the program loads some file twice.
pub(super) fn required_twice(timeline: &Timeline) -> Option<String> {
    let outline = timeline.outline;
    let is_require =
        |part: &&Part| matches!(&part.kind, PartKind::Call { name, .. } if name == "require");
    let calls = Vec::from_iter(
        outline
            .parts
            .iter()
            .filter(is_require)
            .map(|part| part.span),
    );
    let is_repeat = |&(index, &call): &(usize, &Span)| {
        calls[..index]
            .iter()
            .any(|&it| outline.text(it) == outline.text(call))
    };
    let (_, &again) = calls.iter().enumerate().find(is_repeat)?;
    Some(format!(
        "`require` runs a file only the first time. Line {} gets what it exported then.",
        outline.line(again)
    ))
}
