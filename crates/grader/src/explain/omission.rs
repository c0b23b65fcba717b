//! A line that the learner left out: why it does get printed.

use super::calls::Call;
use super::outline::{Part, PartKind};
use super::reports::why_reported;
use super::timeline::{Timeline, Whereabouts};
use super::{appearances, line_name, order, same_job, sentences};
use model::trace::{CodeEvent, Ending, FrameKind, JobKind, Outcome, PromiseId};
use model::words::{code, is_anonymous, milliseconds, on_line};
use model::{JobId, Queue};

/// Why the run's line at `index` is printed. The learner went on to the one at `next`.
pub(super) fn why_it_prints(
    timeline: &Timeline,
    index: usize,
    next: Option<usize>,
) -> Option<String> {
    let now = timeline.print(index)?;
    if let Some(report) = timeline.report(index) {
        return Some(why_reported(timeline, report, now));
    }
    let job = timeline.event(now).during?;
    let printer = match timeline.running(now) {
        // The job's name can say which of several calls the callback came from.
        Some(call)
            if is_anonymous(call.name)
                && timeline.stack(now)[0].id == call.id
                && timeline.name(job).contains(" from `") =>
        {
            format!(", in {}", timeline.name(job))
        }
        Some(call) if call.kind != FrameKind::Script => format!(", in {}", call.phrase()),
        Some(_) => String::new(),
        None => format!(", in {}", timeline.name(job)),
    };
    let line = line_name(timeline.line(now));
    let opening = format!(
        "{line} prints next{}.",
        printer
            .strip_suffix(&format!("callback on {line}"))
            .map_or(printer.clone(), |start| format!("{start}callback"))
    );
    let since = index
        .checked_sub(1)
        .and_then(|index| timeline.print(index))
        .unwrap_or(0);
    let cause = same_job::called_too_soon(timeline, now)
        .or_else(|| goes_on(timeline, since, now))
        .or_else(|| stopped_too_late(timeline, job, now))
        .or_else(|| removed_too_late(timeline, now))
        .or_else(|| closes_generator(timeline, now))
        .or_else(|| after_a_catch(timeline, now))
        .or_else(|| not_cleared(timeline, job, since))
        .or_else(|| still_runs(timeline, job, since))
        .or_else(|| goes_first(timeline, job, now, timeline.print(next?)?))
        .or_else(|| needs_no_waiter(timeline, job, since));
    Some(sentences([
        Some(opening),
        settled_by_a_task(timeline, job, since),
        cause,
    ]))
}

/// A task since the last printed line has given `link`'s promise its result, and printed nothing.
fn settled_by_a_task(timeline: &Timeline, link: JobId, since: usize) -> Option<String> {
    let task = timeline
        .parent(link)
        .filter(|_| timeline.is_link(link) && timeline.waited(link))?;
    let is_unseen = timeline.delay(task).is_some() && timeline.life(task).turn > Some(since);
    is_unseen.then(|| {
        format!(
            "Its promise gets its result from the timer{}.",
            on_line(timeline.job(task).and_then(|job| job.line))
        )
    })
}

/// `job` is an event that goes on to another listener, and the program tries to stop it afterwards.
fn stopped_too_late(timeline: &Timeline, job: JobId, now: usize) -> Option<String> {
    let stop = timeline
        .calls()
        .find(|call| call.name.ends_with("Propagation"))?;
    let line = timeline.await_line(timeline.event(stop.entered).during?)?;
    let mut askers = timeline.askers(timeline.event(stop.entered).during?);
    (stop.entered > now && askers.any(|asker| asker == job)).then(|| format!(
        "The event moves on as soon as the listener before it pauses, at the `await` on line {line}. {}{} comes too late.",
        code(stop.name),
        on_line(stop.line)
    ))
}

/// The listener that prints at `now` has been removed, but during the same `emit`.
fn removed_too_late(timeline: &Timeline, now: usize) -> Option<String> {
    let (outline, stack) = (timeline.outline, timeline.stack(now));
    let emit = stack.iter().position(|call| call.name.ends_with(".emit"))?;
    let listener = stack.get(emit + 1)?.name;
    let has_run_in_emit = |line| {
        let mut calls = timeline
            .calls()
            .filter(|call| (stack[emit].entered..now).contains(&call.entered));
        calls.any(|call| call.line == Some(line))
    };
    outline.parts.iter().find_map(|part| match &part.kind {
        PartKind::Call { name, arguments }
            if matches!(name.as_str(), "removeListener" | "off")
                && outline.text(*arguments.get(1)?) == listener
                && has_run_in_emit(outline.line(outline.function_around(part.span)?)) =>
        {
            Some(format!(
                "`emit` goes through a copy of its listeners, so the removal on line {} counts only from the next one.",
                outline.line(part.span)
            ))
        }
        _ => None,
    })
}

/// The line at `now` is in a generator's `finally`, which a learner may think is abandoned.
fn closes_generator(timeline: &Timeline, now: usize) -> Option<String> {
    timeline.outline.finally_on(timeline.line(now))?;
    (timeline.running(now)?.kind == FrameKind::Generator).then(|| {
        "A generator's `finally` runs however it ends, even when a loop is left early.".into()
    })
}

/// The line at `now` follows a `catch` that has just run.
fn after_a_catch(timeline: &Timeline, now: usize) -> Option<String> {
    let running = timeline.running(now)?.id;
    let mut earlier = timeline.code().rev().filter(|&(moment, _)| moment < now);
    let (caught, _) = earlier.find(|(_, event)| matches!(event, CodeEvent::Caught { .. }))?;
    let is_its_catch = |part: &&Part| matches!(part.kind, PartKind::Catch { .. });
    let block = timeline
        .outline
        .on_line(timeline.line(caught))
        .find(is_its_catch)?
        .span;
    let in_finally = timeline.outline.finally_on(timeline.line(now)).is_some();
    let is_past = timeline.line(now) > timeline.line(caught)
        && !timeline.outline.covers(block, timeline.line(now));
    (is_past && !in_finally && timeline.running(caught)?.id == running).then(|| {
        format!(
            "The `catch`{} has dealt with the error, so the code after it runs as usual.",
            on_line(timeline.line(caught))
        )
    })
}

/// Why `clearTimeout` does not stop the timer `id`, in a program that calls it.
fn not_cleared(timeline: &Timeline, id: JobId, since: usize) -> Option<String> {
    let job = timeline
        .job(id)
        .filter(|job| matches!(job.kind, JobKind::Timeout { .. }))?;
    let turn = timeline.life(id).turn.filter(|&turn| turn > since)?;
    let setter = timeline.running(job.asked_at)?.line;
    let is_its_clearing = |call: &Call| {
        call.name == "clearTimeout"
            && call.entered > job.asked_at
            && timeline
                .running(call.entered)
                .is_some_and(|it| it.kind != FrameKind::Script && it.line == setter)
    };
    let clearing = timeline.calls().find(is_its_clearing)?;
    let time = |moment| milliseconds(timeline.event(moment).time);
    Some(match clearing.entered < turn {
        true => format!(
            "`clearTimeout`{} runs before then, but it is not given the id of this timer.",
            on_line(clearing.line)
        ),
        false => format!(
            "That is at {}, and the next `clearTimeout` comes only at {}.",
            time(turn),
            time(clearing.entered)
        ),
    })
}

/// Something between `since` and `now` that looks as if it would stop the running code.
fn goes_on(timeline: &Timeline, since: usize, now: usize) -> Option<String> {
    let running = timeline.running(now)?;
    let job = timeline.event(now).during;
    let mut exits = timeline.exits().rev().filter(|&(moment, call, _)| {
        (since..now).contains(&moment)
            && timeline.event(moment).during == job
            && (call.entered > running.entered || call.kind == FrameKind::Host)
    });
    exits.find_map(|(moment, call, ending)| {
        let line = timeline.line(moment);
        let is_just_made = timeline.running(call.entered)?.id == running.id;
        let goes_on = format!("{} carries on", running.phrase());
        Some(match (call.kind, call.name, ending) {
            _ if !is_just_made => return None,
            (FrameKind::Host, ..) if call.is_settling() => format!(
                "`{}`{} is an ordinary call, not a `return`, so {goes_on}.",
                call.name,
                on_line(line)
            ),
            (FrameKind::Host, "clearInterval", _) => format!(
                "`clearInterval`{} cancels later beats only, so {goes_on}.",
                on_line(line)
            ),
            (FrameKind::Function, name, Ending::Threw) if name.starts_with("executor") => {
                format!("An error in an executor only rejects its promise, so {goes_on}.")
            }
            (FrameKind::Async, _, Ending::Threw) => format!(
                "{} is async, so its error only rejects its promise, and {goes_on}.",
                call.phrase()
            ),
            (FrameKind::Async, _, Ending::Awaits(_)) => format!(
                "{} pauses at the `await`{}, so {goes_on}.",
                call.phrase(),
                on_line(line)
            ),
            (FrameKind::Function, _, Ending::Returned(value))
                if value.text == "undefined" && timeline.outline.has_return(line) =>
            {
                format!(
                    "The `return`{} ends only {}, and {goes_on}.",
                    on_line(line),
                    call.phrase()
                )
            }
            _ => return None,
        })
    })
}

/// Why a job that looks as if it had been called off runs all the same.
fn still_runs(timeline: &Timeline, id: JobId, since: usize) -> Option<String> {
    let job = timeline
        .job(id)
        .filter(|_| timeline.life(id).turn > Some(since))?;
    if let Some(promise) = timeline.promise_of(id) {
        let source = timeline.promise(promise);
        if source.origin.as_deref() == Some("catch") && job.taken_by() == Some("then") {
            return Some(format!(
                "The `catch`{} does not end the chain: the links after it still run.",
                on_line(source.line)
            ));
        }
        let origin = source.origin.as_deref();
        if job.taken_by() == Some("catch") && matches!(origin, Some("then" | "finally")) {
            let mut earlier = timeline.causes(id);
            let through = match earlier
                .any(|id| timeline.kind(id) == Some(&JobKind::Reaction { method: "finally" }))
            {
                true => ", and a `finally` does not stop it",
                false => "",
            };
            return Some(format!(
                "A rejection passes down the chain to the `catch`{through}."
            ));
        }
        // Only an empty list lets it have its result before any microtask has run.
        let is_born_settled = |(_, event): (usize, &CodeEvent)| {
            *event
                == CodeEvent::Promised {
                    promise,
                    settled: true,
                }
        };
        if origin == Some("Promise.all")
            && job.taken_by() == Some("then")
            && matches!(source.outcome, Some(Outcome::Fulfilled(_)))
            && timeline.code().any(is_born_settled)
        {
            return Some("`Promise.all` of an empty list is fulfilled at once.".into());
        }
        if job.taken_by() == Some("finally") {
            return Some(
                "A `finally` callback runs whether its promise is fulfilled or rejected.".into(),
            );
        }
        if job.asked_by != JobId::SCRIPT
            && timeline
                .settled_at(promise)
                .is_some_and(|moment| moment < job.asked_at)
        {
            return Some(
                "A promise keeps its result, so a callback that is attached afterwards still runs."
                    .into(),
            );
        }
    }
    let decided = timeline
        .code()
        .take_while(|&(moment, _)| moment < since)
        .find_map(|(_, event)| match event {
            CodeEvent::Settled { promise } if began_before(timeline, id, *promise) => timeline
                .promise(*promise)
                .origin
                .as_deref()
                .filter(|origin| matches!(*origin, "Promise.race" | "Promise.any" | "Promise.all")),
            _ => None,
        });
    let is_under_way = job.asked_at < since;
    match (decided, &job.kind) {
        (Some(combinator), _) if is_under_way => Some(format!(
            "{} has its result by then, but that cancels nothing: work that has begun carries on.",
            code(combinator)
        )),
        (_, JobKind::Interval { .. } | JobKind::Timeout { .. }) if timeline.outline.calls("unref", job.line).next().is_some() => Some(
            "`unref` does not cancel a timer. It only lets Node exit without it, and here other work keeps Node running.".into(),
        ),
        (_, JobKind::Interval { .. }) => {
            Some(sentences([Some("An interval keeps running until it is cleared.".into()), clearing_is_guarded(timeline, timeline.life(id).turn?)]))
        }
        _ => None,
    }
}

/// Says what the program's `clearInterval` depends on, if none has been called by `moment`.
fn clearing_is_guarded(timeline: &Timeline, moment: usize) -> Option<String> {
    let clearing = timeline.calls().find(|call| call.name == "clearInterval")?;
    let test = timeline.outline.condition_on(clearing.line)?;
    (clearing.entered > moment).then(|| {
        format!(
            "`clearInterval`{} depends on {}, which has not let it run so far.",
            on_line(clearing.line),
            code(timeline.outline.text(test))
        )
    })
}

/// Whether the work that `id` belongs to was asked for before `promise` was made, as all
/// the work in a combinator's list is.
fn began_before(timeline: &Timeline, id: JobId, promise: PromiseId) -> bool {
    let is_made = |(_, event): &(usize, &CodeEvent)| matches!(event, CodeEvent::Promised { promise: it, .. } if *it == promise);
    let made = timeline.code().find(is_made).map(|(moment, _)| moment);
    let job = |id| timeline.job(id).filter(|_| id != JobId::SCRIPT);
    std::iter::successors(job(id), |it| job(it.asked_by))
        .any(|it| made.is_none_or(|made| it.asked_at <= made))
}

/// Why `job` prints at `now`, ahead of the line at `later` that the learner went on to.
fn goes_first(timeline: &Timeline, job: JobId, now: usize, later: usize) -> Option<String> {
    let other = timeline.event(later).during.filter(|&other| other != job)?;
    let blocker = *timeline.chain(other, now).last()?;
    let time = timeline.event(now).time;
    let due = |id| Some(timeline.life(id).started?.1.as_millis());
    let is_microtask = timeline.life(job).queue() == Some(Queue::Microtask);
    let name = timeline.name_beside(blocker, job);
    Some(match timeline.whereabouts(blocker, now) {
        Whereabouts::Waiting { due } if due.as_millis() > time.as_millis() + 1 => format!(
            "That is at {}. What you wrote instead waits for {name}, which {}.{}",
            milliseconds(time),
            order::place(timeline, blocker, now),
            appearances::patient_combinator(timeline, other, now).map(|rule| format!(" {rule}")).unwrap_or_default()
        ),
        Whereabouts::Queued(Queue::Microtask) if let Some(JobKind::Combinator { method: method @ ("race" | "any") }) = timeline.kind(blocker) => {
            format!("`Promise.{method}` cancels nothing, and it takes a microtask to hear of its winner. By then {} is in the queue.", timeline.name(job))
        }
        Whereabouts::Queued(Queue::Microtask) if is_microtask => {
            format!("It is ahead of {name} in the microtask queue.")
        }
        Whereabouts::Queued(Queue::NextTick) => return None,
        Whereabouts::Queued(_) | Whereabouts::Waiting { .. } if is_microtask => {
            "It runs in a microtask, and all of those, new arrivals included, run before the next task starts.".into()
        }
        _ if job == JobId::SCRIPT => "It is part of the script, which runs to its end before any queued callback can start.".into(),
        _ if blocker == job || timeline.parent(blocker) == Some(job) => {
            "What you wrote instead has to wait until the running code has finished.".into()
        }
        Whereabouts::Queued(_) if due(job)? + 1 < due(blocker)? => format!(
            "It was due at {} ms, and {name} only at {} ms.",
            due(job)?,
            due(blocker)?
        ),
        _ => return None,
    })
}

/// Why a job runs although the code that asked for it has moved on.
fn needs_no_waiter(timeline: &Timeline, id: JobId, since: usize) -> Option<String> {
    let job = timeline
        .job(id)
        .filter(|_| timeline.life(id).turn > Some(since))?;
    Some(match job.kind {
        JobKind::Await => format!(
            "It paused at the `await`{}, and carries on from there whether or not anything waits for it.",
            on_line(job.line)
        ),
        JobKind::Timeout { .. } => format!(
            "Its timer is set{}, and the callback runs even if the code that set it has finished.",
            on_line(job.line)
        ),
        JobKind::Reaction { .. } if timeline.waited(id) => {
            "It runs once its promise has its result, whether or not anything waits for it.".into()
        }
        _ => return None,
    })
}
