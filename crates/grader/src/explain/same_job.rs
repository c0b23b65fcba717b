//! Two lines that one task or microtask prints, so that only the order of calls decides.

use super::calls::Call;
use super::outline::{Part, PartKind, fixed_length};
use super::timeline::Timeline;
use super::{Explanation, appearances, line_name, picture, sentences, value};
use model::trace::{FrameKind, JobKind};
use model::words::{code, is_anonymous, on_line};
use oxc_span::Span;

/// The functions that take a callback to call later.
const SCHEDULERS: [&str; 10] = [
    "setTimeout",
    "setInterval",
    "setImmediate",
    "queueMicrotask",
    "nextTick",
    "then",
    "catch",
    "finally",
    "requestAnimationFrame",
    "requestIdleCallback",
];

/// The methods of an array that call a callback before they return.
pub(super) const ARRAY_METHODS: [&str; 8] = [
    "forEach", "map", "filter", "reduce", "some", "every", "find", "sort",
];

/// Why the run's line `wanted` comes later than its line `actual`. Both are in the trace.
pub(super) fn why_later(
    timeline: &Timeline,
    wanted: usize,
    actual: usize,
    typed: &str,
) -> Explanation {
    let (now, later) = (timeline.prints[actual], timeline.prints[wanted]);
    let (first, own) = (timeline.line(now), timeline.line(later));
    let running = |moment| timeline.running(moment).map(|call| call.id);
    // Nobody doubts that code runs from top to bottom, so the mistake is in a value.
    let is_all_value = |index| {
        timeline
            .source_of(index)
            .is_some_and(|(_, pieces)| fixed_length(pieces) == 0)
    };
    if (first == own || is_all_value(actual) && is_all_value(wanted))
        && running(now) == running(later)
        && let Some(cause) = value::why_not(timeline, actual, typed)
    {
        return cause.into();
    }
    let opening = match (timeline.report(wanted), timeline.report(actual)) {
        (Some(_), _) => format!(
            "The error is reported only when it is thrown, and {} prints before that.",
            line_name(first)
        ),
        (_, Some(_)) => "An error that nothing catches is reported before it.".into(),
        _ if first == own => format!(
            "{} prints it, but that line prints something else first.",
            line_name(own)
        ),
        _ => format!(
            "{} prints it, but {} runs first.",
            line_name(own),
            line_name(first)
        ),
    };
    let cause = called_too_soon(timeline, now)
        .or_else(|| appearances::passed_a_pause(timeline, now))
        .or_else(|| appearances::printed_by_operand(timeline, actual))
        .or_else(|| cause(timeline, now, later));
    Explanation {
        text: sentences([Some(opening), cause]),
        picture: picture::of_stack(timeline, now),
    }
}

fn cause(timeline: &Timeline, now: usize, later: usize) -> Option<String> {
    let (stack, later_stack) = (timeline.stack(now), timeline.stack(later));
    let shared = stack
        .iter()
        .zip(&later_stack)
        .take_while(|(a, b)| a.id == b.id)
        .count();
    let (under_way, to_come) = (&stack[shared..], &later_stack[shared..]);
    if let (0, Some(JobKind::Host { label })) = (shared, timeline.kind(timeline.event(now).during?))
    {
        return (!to_come.is_empty()).then(|| order_within(label).into());
    }
    if timeline.program.module
        && to_come
            .first()
            .is_some_and(|call| call.kind == FrameKind::Script)
    {
        return Some(
            "An imported file runs before the first line of the file that imports it.".into(),
        );
    }
    let is_in_loop = |line| {
        timeline
            .outline
            .on_line(line)
            .any(|part| matches!(part.kind, PartKind::Loop { .. }))
    };
    let is_own = |call: &&Call| call.kind != FrameKind::Host;
    let (running, coming) = (under_way.iter().find(is_own), to_come.iter().find(is_own));
    let dispatch = under_way.iter().filter(|call| is_dispatch(call));
    let rule = dispatch
        .chain(under_way.iter().rev())
        .find_map(|call| on_the_spot(timeline, call));
    rule.or_else(|| match (running, coming) {
        (_, Some(coming)) if coming.kind == FrameKind::Generator => Some(format!(
            "The generator `{}` runs only when it is asked for a value, and then only as far as its next `yield`.", coming.name
        )),
        (Some(running), Some(coming)) if is_argument(timeline, running, coming) => Some(format!(
            "{} is an argument of `{}`, and a call's arguments are worked out before the call is made.", running.phrase(), coming.name
        )),
        (Some(running), Some(coming)) if running.phrase() == coming.phrase() && running.called_from != coming.called_from => Some(format!(
            "The call{} has to finish before the call{} is made.", on_line(running.called_from), on_line(coming.called_from)
        )),
        (Some(running), Some(coming)) => Some(format!(
            "{} is called{}, and has to finish before {} is called{}.",
            running.phrase(), on_line(running.called_from), coming.phrase(),
            on_line(coming.called_from.filter(|&line| Some(line) != running.called_from))
        )),
        (Some(running), None) => Some(format!(
            "{} is called{}, and its caller waits there until it has finished.", running.phrase(), on_line(running.called_from)
        )),
        (None, Some(coming)) => Some(format!(
            "{} is called only later{}. A function runs when it is called, not where it is written.", coming.phrase(), on_line(coming.called_from)
        )),
        (None, None) if is_in_loop(timeline.line(now)) && !is_in_loop(timeline.line(later)) => Some("The code after a loop runs only when the whole loop has finished.".into()),
        (None, None) if timeline.line(now) < timeline.line(later) => Some("The same code reaches both lines, and it runs from top to bottom.".into()),
        (None, None) => (shared > 0).then(|| "A loop runs its whole body before it goes back to the top.".into()),
    })
}

/// The rule, if `call` is one that a learner may think is put off until later.
pub(super) fn on_the_spot(timeline: &Timeline, call: &Call) -> Option<String> {
    let outline = timeline.outline;
    let is_await = |part: &Part| matches!(part.kind, PartKind::Await);
    let is_awaited = |span| outline.around(span).next().is_some_and(is_await);
    let mut functions = outline
        .on_line(call.line)
        .filter(|part| matches!(part.kind, PartKind::Function));
    let has_await = functions.any(|function| outline.text(function.span).contains("await"));
    Some(match call.kind {
        FrameKind::Host if call.name == "new Promise" => {
            "`new Promise` calls its executor on the spot, and runs it to its end. Only the `then` callbacks wait.".into()
        }
        FrameKind::Host if is_dispatch(call) => format!(
            "{}{} calls the listeners on the spot, before it returns. Nothing is queued.", code(call.name), on_line(call.line)
        ),
        FrameKind::Async if outline.calls(call.name, call.called_from).any(|(span, _)| is_awaited(span)) => format!(
            "The `await`{} first calls {}, which starts at once. Only after that does it pause.", on_line(call.called_from), call.phrase()
        ),
        FrameKind::Async if !has_await => format!(
            "{} is async, but it starts as soon as it is called{}. It has no `await`, so it runs to its end.", call.phrase(), on_line(call.called_from)
        ),
        FrameKind::Async => format!(
            "{} is async, but it starts as soon as it is called{}, and runs until it reaches an `await` of its own.", call.phrase(), on_line(call.called_from)
        ),
        FrameKind::Generator => {
            let loops = outline.parts.iter().filter(|part| matches!(part.kind, PartKind::Loop { .. }));
            let mut lines = loops.map(|part| Some(outline.line(part.span)));
            let is_its_loop = |&line: &Option<u32>| outline.for_await(line).is_some_and(|(_, list)| outline.names(list).any(|it| it == call.name));
            let line = lines.find(is_its_loop)?;
            format!("The `for await`{} asks {} for a value before it pauses, and that runs the generator on the spot.", on_line(line), call.phrase())
        }
        FrameKind::Function if let Some(taker) = taker(timeline, call) => format!(
            "`{taker}` calls its callback on the spot here,{}. Being a callback does not make a function wait.", on_line(call.called_from)
        ),
        FrameKind::Function => {
            let method = array_method(timeline, call)?;
            let callback = if is_anonymous(call.name) { "its callback".into() } else { code(call.name) };
            format!("`{method}`{} calls {callback} on the spot, for each item, before the next line runs.", on_line(call.called_from))
        }
        _ => return None,
    })
}

/// Whether the line at `now` is printed by a call that stands where a callback was meant,
/// as in `setTimeout(ring(), 100)`.
pub(super) fn called_too_soon(timeline: &Timeline, now: usize) -> Option<String> {
    let outline = timeline.outline;
    outline.parts.iter().find_map(|part| {
        let PartKind::Call { name: scheduler, arguments } = &part.kind else {
            return None;
        };
        let argument = *arguments.first().filter(|_| SCHEDULERS.contains(&scheduler.as_str()))?;
        let text = outline.text(argument);
        let name = text.split_once('(').filter(|_| text.ends_with(')'))?.0.trim();
        if name.is_empty() || name == "async" || name.contains([' ', '=']) {
            return None;
        }
        let is_it = |call: &Call| call.name == name && outline.covers(argument, call.called_from.or(call.line));
        timeline.stack(now).iter().any(is_it).then(|| format!(
            "The parentheses in {} on line {} call it on the spot. `{scheduler}` is given what it returns, and not the function itself.",
            code(text), outline.line(argument)
        ))
    })
}

/// The method of an array that made `call`, if one did.
pub(super) fn array_method(timeline: &Timeline, call: &Call) -> Option<&'static str> {
    let is_called_here = |name: &str| {
        timeline
            .outline
            .calls(name, call.called_from)
            .next()
            .is_some()
    };
    let is_callback = call.kind != FrameKind::Host && !is_called_here(call.name);
    (ARRAY_METHODS.into_iter()).find(|method| is_callback && is_called_here(method))
}

/// The function of the program's own that was given the callback which `call` runs.
fn taker<'a>(timeline: &Timeline<'a>, call: &Call) -> Option<&'a str> {
    let (outline, caller) = (timeline.outline, timeline.running(call.entered)?);
    let is_callback = |&argument: &Span| match is_anonymous(call.name) {
        true => outline.covers(argument, call.line) && outline.is_function(argument),
        false => outline.text(argument) == call.name,
    };
    let mut calls = outline.calls(caller.name, caller.called_from);
    calls
        .any(|(_, arguments)| arguments.iter().any(is_callback))
        .then_some(caller.name)
}

pub(super) fn is_dispatch(call: &Call) -> bool {
    call.kind == FrameKind::Host
        && [".click", "dispatchEvent", ".emit"]
            .iter()
            .any(|end| call.name.ends_with(end))
}

fn is_argument(timeline: &Timeline, inner: &Call, outer: &Call) -> bool {
    let outline = timeline.outline;
    outline
        .calls(outer.name, outer.called_from)
        .any(|(outer, _)| {
            let mut inner = outline.calls(inner.name, inner.called_from);
            inner.any(|(inner, _)| inner != outer && outer.contains_inclusive(inner))
        })
}

/// The order in which one of the host's tasks calls several callbacks.
fn order_within(task: &str) -> &'static str {
    match task {
        _ if task.starts_with("click") => {
            "A click calls the listeners with `capture` first, on its way down to the target. Then it calls the others, on its way back up. Listeners on one element that go the same way run in the order in which they were added."
        }
        "animation frame" => {
            "The callbacks of one frame run in the order in which they were requested."
        }
        _ => "The host calls the two callbacks one after the other.",
    }
}
