//! Code that looks as if it would order two lines one way, and does not.
//!
//! The queues say what happened. A learner who misread the program also needs to hear which part
//! of it they misread.

use super::calls::Call;
use super::outline::{Part, PartKind};
use super::timeline::{Timeline, Whereabouts};
use super::{same_job, writes};
use model::trace::{Ending, FrameKind, JobKind, Outcome, Promise};
use model::words::{code, on_line};
use model::{Host, JobId};

pub(super) const RACE_RULE: &str =
    "`Promise.race` takes the first result, even if it is a rejection.";

/// `first` prints at `now`, though the learner expected a line from `expected`.
pub(super) fn misread(
    timeline: &Timeline,
    first: JobId,
    expected: JobId,
    now: usize,
) -> Option<String> {
    let is_await = |id: &JobId| timeline.await_line(*id).is_some();
    // The function that awaits it may have ended by now, and let its caller go on.
    let mut resumed = timeline.causes(first).take_while(is_await);
    resumed
        .find_map(|id| awaits_a_timer_id(timeline, timeline.await_line(id)?))
        .or_else(|| {
            awaits_a_timer_id(
                timeline,
                timeline
                    .job(expected)
                    .filter(|_| timeline.delay(expected).is_some())?
                    .line?,
            )
        })
        .or_else(|| whiteboard_response(timeline, first))
        .or_else(|| unreturned_work(timeline, first, expected))
        .or_else(|| returned_promise(timeline, expected, now))
        .or_else(|| unawaited_callback(timeline, first, expected, now))
        .or_else(|| started_before_await(timeline, first))
        .or_else(|| started_by_a_call(timeline, first, expected, now))
        .or_else(|| early_combinator(timeline, first, expected))
        .or_else(|| patient_combinator(timeline, expected, now))
        .or_else(|| in_for_await(timeline, expected, now))
        .or_else(|| later_pass(timeline, expected, now))
}

/// `line` has an `await setTimeout(…)`, which looks like a wait and is none.
fn awaits_a_timer_id(timeline: &Timeline, line: u32) -> Option<String> {
    let is_it = |part: &Part| (timeline.outline.text(part.span)).starts_with("await setTimeout(");
    let is_the_global = !timeline.program.code.contains("timers/promises");
    (is_the_global && timeline.outline.on_line(Some(line)).any(is_it)).then(|| format!(
        "The `await` on line {line} does not wait for the timer: `setTimeout` returns an id, not a promise."
    ))
}

/// `first` owes its place to the whiteboard's way with responses.
fn whiteboard_response(timeline: &Timeline, first: JobId) -> Option<String> {
    let is_whiteboard = timeline.program.host == Host::Whiteboard;
    (is_whiteboard && timeline.is_response(timeline.parent(first)?))
        .then(|| "On the whiteboard, a response fulfils its promise the moment it arrives.".into())
}

/// A link of a chain started `expected` and did not return it, and `first` follows from the next link.
fn unreturned_work(timeline: &Timeline, first: JobId, expected: JobId) -> Option<String> {
    let starter = timeline.askers(expected).skip(1).find(|&starter| {
        let is_next_link = |id| {
            timeline.is_link(id)
                && timeline.parent(id) == Some(starter)
                && timeline.job(id).is_some_and(|job| job.asked_by != starter)
        };
        let links = |id| {
            timeline
                .causes(id)
                .take_while(|&id| timeline.is_link(id) && id != starter)
        };
        timeline.is_link(starter) && timeline.askers(first).flat_map(links).any(is_next_link)
    })?;

    let returns_no_promise = matches!(
        timeline.last_exit(starter)?.2,
        Ending::Returned(value) if value.promise.is_none()
    );
    returns_no_promise.then(|| {
        format!(
            "{} returns no promise, so the next link does not wait for the work that it started.",
            timeline.name(starter)
        )
    })
}

/// `expected` is a link of a chain, and waits for the promise that the link before it returned.
fn returned_promise(timeline: &Timeline, expected: JobId, now: usize) -> Option<String> {
    let delivery = timeline
        .parent(expected)
        .filter(|&id| timeline.kind(id) == Some(&JobKind::Adopted))?;
    let returner = timeline.parent(timeline.job(delivery)?.asked_by)?;
    let has_returned = timeline.whereabouts(returner, now) == Whereabouts::Over;
    let is_finally = timeline.job(returner)?.taken_by() == Some("finally");
    (timeline.is_link(expected) && timeline.is_link(returner) && has_returned && !is_finally).then(
        || {
            format!(
                "{} returns a promise, so the next link waits for it.",
                timeline.name(returner)
            )
        },
    )
}

/// One of the two goes on with an async callback that a method of an array has called.
fn unawaited_callback(
    timeline: &Timeline,
    first: JobId,
    expected: JobId,
    now: usize,
) -> Option<String> {
    // That has said it already.
    if passed_a_pause(timeline, now).is_some() {
        return None;
    }
    let looped_over = |id| {
        let call = timeline
            .resumed_by(id)
            .filter(|_| timeline.await_line(id).is_some())?;
        Some((same_job::array_method(timeline, &call)?, call.called_from))
    };
    let (method, line) = match (looped_over(first), looped_over(expected)) {
        // Between two of the callbacks, the order is a matter for the queue.
        (Some(_), Some(_)) if timeline.task_of(first) == timeline.task_of(expected) => return None,
        (one, other) => one.or(other)?,
    };
    Some(format!(
        "`{method}`{} starts its callback for every item at once, and waits for none.",
        on_line(line)
    ))
}

/// An async function started the work of both by two calls, and only later awaits that of `first`.
fn started_by_a_call(
    timeline: &Timeline,
    first: JobId,
    expected: JobId,
    now: usize,
) -> Option<String> {
    let outline = timeline.outline;
    // The line may be printed by the second call itself, or by a job that it asked for.
    let is_still_starting = timeline.job(expected)?.asked_by == first;
    let start = if is_still_starting {
        now
    } else {
        timeline.job(first)?.asked_at
    };
    let origin = |moment| {
        let stack = timeline.stack(moment);
        let owner = stack
            .iter()
            .rposition(|call| call.kind == FrameKind::Async)?;
        Some((stack[owner].id, stack.get(owner + 1)?.called_from?))
    };
    let ((owner, line), (other_owner, other_line)) =
        origin(start).zip(origin(timeline.job(expected)?.asked_at))?;
    let (statement, name) = outline
        .on_line(Some(line))
        .find_map(|part| match part.kind {
            PartKind::Assignment { target, .. } => Some((part.span, outline.text(target))),
            _ => None,
        })?;
    let is_its_await = |part: &&Part| {
        matches!(part.kind, PartKind::Await) && outline.text(part.span) == format!("await {name}")
    };
    let awaited = outline
        .inside(outline.function_around(statement)?)
        .find(is_its_await)?;
    (owner == other_owner && other_line < line)
        .then(|| began_early(name, Some(line), outline.line(awaited.span)))
}

fn began_early(name: &str, made: Option<u32>, awaited: u32) -> String {
    format!(
        "The work behind {} began{}, not at the `await` on line {awaited}.",
        code(name),
        on_line(made)
    )
}

/// `first` resumes an `await` of a variable, whose promise was made before an earlier pause.
fn started_before_await(timeline: &Timeline, first: JobId) -> Option<String> {
    let (line, outline) = (timeline.await_line(first)?, timeline.outline);
    let name = outline
        .text(outline.await_on(line)?)
        .strip_prefix("await")?
        .trim();
    let job = timeline.job(first)?;
    let made = writes::promise_stored(timeline, name, job.asked_at)?;
    let has_paused_since = timeline.event(made).during != Some(job.asked_by);
    has_paused_since.then(|| began_early(name, timeline.line(made), line))
}

/// `first` follows from a combinator that settled sooner than the learner thinks.
fn early_combinator(timeline: &Timeline, first: JobId, expected: JobId) -> Option<String> {
    let causes = timeline.causes(first).skip(1);
    let mut steps = causes.map_while(|id| match timeline.kind(id)? {
        JobKind::Combinator { method } => Some(Some(*method)),
        JobKind::PassOn => Some(None),
        _ => None,
    });
    let is_rejection = timeline.kind(first) == Some(&JobKind::Reaction { method: "catch" });
    Some(match steps.find_map(|method| method)? {
        "race" => RACE_RULE.into(),
        "any" if !is_rejection => "`Promise.any` waits only for the first success.".into(),
        "all" if is_rejection => "`Promise.all` is rejected at the first failure.".into(),
        "all" if timeline.delay(expected).is_some_and(|delay| !delay.is_zero()) => "`Promise.all` takes as long as its slowest promise, not as long as all of them added up.".into(),
        _ => return None,
    })
}

/// `expected` waits for `Promise.allSettled`, one of whose promises has been rejected by `now`.
pub(super) fn patient_combinator(
    timeline: &Timeline,
    expected: JobId,
    now: usize,
) -> Option<String> {
    let step = JobKind::Combinator {
        method: "allSettled",
    };
    let waits = timeline
        .chain(expected, now)
        .iter()
        .any(|&id| timeline.kind(id) == Some(&step));
    let has_failed = |(id, promise): (usize, &Promise)| {
        matches!(promise.outcome, Some(Outcome::Rejected(_)))
            && timeline.settled_at(id).is_some_and(|at| at < now)
    };
    (waits && timeline.trace.promises.iter().enumerate().any(has_failed))
        .then(|| "`Promise.allSettled` waits for every promise, even after one is rejected.".into())
}

/// The line at `now` is in a `finally`, which has not waited for the promise that its `try` returns.
pub(super) fn finally_after_return(timeline: &Timeline, now: usize) -> Option<String> {
    let outline = timeline.outline;
    let block = outline.finally_on(timeline.line(now))?;
    let is_before =
        |part: &&Part| matches!(part.kind, PartKind::Return) && part.span.end < block.start;
    let statement = outline
        .inside(outline.function_around(block)?)
        .filter(is_before)
        .last()?
        .span;
    let gives_promise = |(_, call, ending): (usize, Call, &Ending)| {
        outline.covers(statement, call.called_from)
            && (call.kind == FrameKind::Async
                || matches!(ending, Ending::Returned(it) if it.promise.is_some()))
    };
    let mut so_far = timeline.exits().take_while(|&(moment, ..)| moment < now);
    (!outline.text(statement).contains("await") && so_far.any(gives_promise)).then(|| format!(
        "Line {} returns the promise without `await`, so `finally` runs at once and does not wait for it.",
        outline.line(statement)
    ))
}

/// `expected` follows an `await` in a loop, which is still paused there on an earlier pass.
fn later_pass(timeline: &Timeline, expected: JobId, now: usize) -> Option<String> {
    let line = timeline.await_line(expected)?;
    let earlier = timeline.askers(expected).nth(1)?;
    let outline = timeline.outline;
    let mut around = outline
        .around(outline.await_on(line)?)
        .take_while(|part| !matches!(part.kind, PartKind::Function));
    let is_paused =
        timeline.await_line(earlier) == Some(line) && timeline.life(earlier).turn > Some(now);
    (is_paused && around.any(|part| matches!(part.kind, PartKind::Loop { .. })))
        .then(|| "An `await` pauses its whole loop, so the next pass has not begun.".into())
}

/// `expected` carries on a `for await`, which waits for more than it seems to.
fn in_for_await(timeline: &Timeline, expected: JobId, now: usize) -> Option<String> {
    let (line, outline) = (timeline.await_line(expected)?, timeline.outline);
    let (whole, list) = outline.for_await(Some(line))?;
    let blocker = timeline.job(*timeline.chain(expected, now).last()?)?;
    let asking = timeline.stack(blocker.asked_at);

    let is_closing = asking.iter().any(|call| call.kind == FrameKind::Generator)
        && asking
            .iter()
            .any(|call| outline.finally_on(call.called_from).is_some());
    if is_closing && outline.text(whole).contains("break") {
        return Some(format!(
            "Leaving the `for await` on line {line} early runs the generator's `finally`, and the loop waits for that."
        ));
    }
    let is_generated = timeline
        .calls()
        .any(|call| call.kind == FrameKind::Generator);
    (!is_generated).then(|| format!(
        "`for await` takes the items of {} in order. It waits for each one, even if a later one is ready.",
        code(outline.text(list))
    ))
}

/// The code that prints at `now` has gone past an async callback, which paused by itself.
pub(super) fn passed_a_pause(timeline: &Timeline, now: usize) -> Option<String> {
    let running = timeline.running(now)?;
    let mut earlier = timeline.exits().rev().filter(|&(moment, ..)| moment < now);
    let (moment, call, ending) = earlier.find(|(_, call, _)| call.kind != FrameKind::Host)?;
    let is_its_callback = timeline.event(moment).during == timeline.event(now).during
        && timeline.running(call.entered)?.id == running.id;
    let method = same_job::array_method(timeline, &call)?;
    (is_its_callback && matches!(ending, Ending::Awaits(_))).then(|| format!(
        "The `await`{} pauses only the callback. `{method}` does not wait for that, so {} carries on.",
        on_line(timeline.line(moment)),
        running.phrase()
    ))
}

/// The running code has been held up by a request that it opened with `false`.
pub(super) fn synchronous_request(timeline: &Timeline, now: usize) -> Option<String> {
    let outline = timeline.outline;
    let is_it = |part: &&Part| {
        matches!(&part.kind, PartKind::Call { name, arguments }
        if name == "open" && arguments.get(2).is_some_and(|&it| outline.text(it) == "false"))
    };
    let opening = outline.parts.iter().find(is_it)?.span;
    let (print, _) = timeline.source_of(timeline.prints.iter().position(|&it| it == now)?)?;
    let is_before = opening.end < print.start
        && outline.function_around(opening) == outline.function_around(print);
    is_before.then(|| format!(
        "The `false` on line {} makes a request synchronous, so nothing else runs until its response is there.",
        outline.line(opening)
    ))
}

/// The line at `index` is printed by the very call that an `await` stands before.
pub(super) fn printed_by_operand(timeline: &Timeline, index: usize) -> Option<String> {
    let (outline, (print, _)) = (timeline.outline, timeline.source_of(index)?);
    let awaited = outline
        .around(print)
        .next()
        .filter(|part| matches!(part.kind, PartKind::Await))?;
    Some(format!(
        "The call after the `await` on line {} is made first. Only then does the function pause.",
        outline.line(awaited.span)
    ))
}
