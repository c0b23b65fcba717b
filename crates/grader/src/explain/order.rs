//! A line that is printed later by another job: where that job was, and what went first.

use super::outline::PartKind;
use super::picture::picture;
use super::timeline::{Report, Timeline, Whereabouts, is_microtask_or_tick};
use super::{Explanation, appearances, line_name, microtasks, rules, same_job, sentences};
use model::trace::{FrameKind, JobKind};
use model::words::{code, milliseconds, on_line, queue_name};
use model::{Host, JobId, Queue};

/// Why the run's line `wanted`, which the learner `typed`, comes later than its line `actual`.
pub(super) fn why_later(
    timeline: &Timeline,
    wanted: usize,
    actual: usize,
    typed: &str,
) -> Option<Explanation> {
    let (now, later) = (timeline.print(actual)?, timeline.print(wanted)?);
    if timeline.report(wanted) == Some(Report::Rejection) {
        return Some(rejection_comes_later(timeline, now).into());
    }
    let (first, job) = match (timeline.event(now).during, timeline.event(later).during) {
        (Some(first), Some(job)) if first == job => {
            return Some(same_job::why_later(timeline, wanted, actual, typed));
        }
        (Some(first), Some(job)) => (first, job),
        (_, None) => {
            return Some(between_jobs(
                timeline,
                wanted,
                "this line",
                "only after other code has printed",
            ));
        }
        (None, _) => return Some(between_jobs(timeline, actual, "a line", "before this one")),
    };
    let chain = timeline.chain(job, now);
    let blocker = *chain.last()?;

    // The loop's choice is the cause only if the learner disputes it. One who has accepted a
    // line from `first` believes that it can be interrupted.
    let has_printed = actual
        .checked_sub(1)
        .and_then(|index| timeline.print(index))
        .is_some_and(|before| timeline.event(before).during == Some(first));
    let choice_of = |chosen: JobId| {
        let turn = timeline.life(chosen).turn?;
        (timeline.life(blocker).born()? < turn && chosen != JobId::SCRIPT).then_some(turn)
    };
    // If `blocker` was not even due, what counts is the task that `first` follows.
    let is_in_host = matches!(
        timeline.whereabouts(blocker, timeline.life(first).turn?),
        Whereabouts::Waiting { .. }
    );
    let task = timeline
        .task_at(now)
        .filter(|&task| is_in_host && task != first && choice_of(task).is_some());
    let chosen = task.unwrap_or(first);

    let (moment, rule) = match choice_of(chosen).filter(|_| !has_printed) {
        _ if blocker == first => (now, prints_on_the_way(timeline, job, now)),
        _ if timeline.whereabouts(blocker, now) == Whereabouts::Running => {
            let name = timeline.name(first);
            let rule = format!(
                "But the call stack is empty between the callbacks of one task, and microtasks run whenever it is. So {name} gets in first."
            );
            (now, rule)
        }
        Some(turn) => (turn, rules::why_chosen(timeline, chosen, &chain, turn)),
        None => (now, still_running(timeline, first, &chain, now)),
    };
    // While other code is running, it does not matter what the line's promise waits for.
    let dispatch = timeline.stack(now).into_iter().find(same_job::is_dispatch);
    let is_hosts_task = callback_of_host(timeline, first, now).is_some()
        && !timeline
            .life(blocker)
            .queue()
            .is_some_and(is_microtask_or_tick);
    let misread = appearances::misread(timeline, first, job, now);
    // The whole has to fit on a screen with the code.
    let task = task.filter(|_| misread.is_none());
    let told = if moment == now && blocker != first && !is_hosts_task {
        &chain[..1]
    } else {
        &chain[..]
    };
    let text = match same_job::called_too_soon(timeline, now) {
        Some(cause) => sentences([
            Some(whereabouts(timeline, &chain[..1], now, now, later)),
            Some(format!("{} prints first.", line_name(timeline.line(now)))),
            Some(cause),
        ]),
        None if moment != now
            && let Some(extra) = microtasks::extra_steps(timeline, &chain, first) =>
        {
            let wait = match timeline.whereabouts(job, moment) {
                Whereabouts::Queued(_) => "joins the queue late",
                _ => "has to wait for its promise",
            };
            format!(
                "It is printed by {}, which {wait}. {extra} Meanwhile {} is ahead in the microtask queue.",
                timeline.name(job),
                timeline.name_beside(first, job)
            )
        }
        None => sentences([
            Some(whereabouts(timeline, told, now, moment, later)),
            Some(rule),
            misread,
            task.filter(|_| moment != now).map(|_| {
                format!(
                    "So {} prints first, in a microtask.",
                    line_name(timeline.line(now))
                )
            }),
            // A listener that is called from code can pass for one that was queued.
            dispatch
                .filter(|_| moment != now)
                .and_then(|call| same_job::on_the_spot(timeline, &call)),
        ]),
    };
    Some(Explanation {
        text,
        picture: Some(picture(timeline, moment, job, typed)),
    })
}

/// Which job prints the line at `later`, what that waits for, and where that was at `moment`.
fn whereabouts(
    timeline: &Timeline,
    chain: &[JobId],
    now: usize,
    moment: usize,
    later: usize,
) -> String {
    let (job, blocker) = (chain[0], chain[chain.len() - 1]);
    let (name, place) = (timeline.name(job), place(timeline, blocker, moment));
    let name = match callback_of_host(timeline, job, later) {
        Some(callback) if timeline.is_idle_callback(job) || callback.contains("`readFile`") => {
            callback
        }
        Some(_) if timeline.is_host_task(job, "posted") => name,
        Some(callback) => format!("{callback}, as part of {name}"),
        None => name,
    };
    let own_line = line_name(timeline.line(later));
    let line = timeline.job(job).and_then(|job| job.line);
    let has_two_callbacks = timeline.is_link(job)
        && timeline.line(later) != line
        && (timeline.outline.calls("then", line)).any(|(_, arguments)| arguments.len() > 1);
    let name = match has_two_callbacks {
        true => format!("{own_line}, in {name}"),
        false => name,
    };
    if job == blocker && timeline.kind(job) == Some(&JobKind::Adopt) {
        return format!(
            "It is printed by {own_line}, in an object's own `then` method. That method is called by a microtask, which {place}."
        );
    }
    if job == blocker {
        return format!("It is printed by {name}, which {place}.");
    }
    let blocker_name = timeline.name_beside(blocker, job);
    let is_await = timeline.kind(job) == Some(&JobKind::Await);
    let is_printing = timeline.event(now).during == Some(blocker);
    if timeline.whereabouts(job, now) == Whereabouts::NotAsked {
        let unasked = match is_await {
            true => format!(
                "It is printed after the `await`{}, and {}.",
                on_line(line),
                short_of_await(timeline, job, now)
            ),
            false => format!("It is printed by {name}, which has not been handed over yet."),
        };
        let wait = match timeline.whereabouts(blocker, moment) {
            Whereabouts::Running if is_printing => None,
            Whereabouts::Running => Some(format!("It depends on {blocker_name}.")),
            _ => Some(format!("{blocker_name} has to run first, and it {place}.")),
        };
        return sentences([Some(unasked), wait]);
    }
    let pending = match is_await {
        true => "is paused until a promise has its result",
        false => "joins a queue only when its promise has its result",
    };
    let end = match timeline.whereabouts(blocker, moment) {
        Whereabouts::Running if is_printing => {
            let own = timeline.job(blocker).and_then(|job| job.line);
            match timeline.line(now).filter(|&line| Some(line) != own) {
                Some(line) => format!(", where line {line} prints first"),
                None => ", which prints first".into(),
            }
        }
        Whereabouts::Running => String::new(),
        _ => format!(", which {place}"),
    };
    format!(
        "It is printed by {name}, which {pending}. That promise is waiting for {blocker_name}{end}."
    )
}

/// How far the function that `job` resumes has got at `now`, which is before its `await`.
fn short_of_await(timeline: &Timeline, job: JobId, now: usize) -> String {
    match timeline.resumed_by(job) {
        Some(call) if call.entered > now => format!(
            "{} is called only later{}",
            call.phrase(),
            on_line(call.called_from)
        ),
        Some(call) => format!("{} has not got that far", call.phrase()),
        None => "the code has not got that far".into(),
    }
}

/// What the running code prints at `now`, if that is before it has even asked for `job`.
fn prints_on_the_way(timeline: &Timeline, job: JobId, now: usize) -> String {
    if timeline.whereabouts(job, now) != Whereabouts::NotAsked {
        return String::new();
    }
    let stack = timeline.stack(now);
    let mut calls = stack.iter().skip(1).rev();
    sentences([
        Some(format!("{} prints first.", line_name(timeline.line(now)))),
        appearances::passed_a_pause(timeline, now)
            .or_else(|| calls.find_map(|call| same_job::on_the_spot(timeline, call))),
    ])
}

/// Where a job is, as the end of a sentence about it.
pub(super) fn place(timeline: &Timeline, job: JobId, moment: usize) -> String {
    match timeline.whereabouts(job, moment) {
        Whereabouts::NotAsked => "has not been handed over yet".into(),
        Whereabouts::Pending => "is waiting for its promise".into(),
        Whereabouts::Waiting { .. } if timeline.is_idle_callback(job) => {
            "waits until the browser has nothing else to do".into()
        }
        // When a frame comes is up to the screen, so our time for it is no fact.
        Whereabouts::Waiting { .. } if timeline.is_frame(job) => {
            "waits until the browser is ready to draw".into()
        }
        Whereabouts::Queued(_) if timeline.is_closing(job) => {
            "is waiting for the close phase".into()
        }
        Whereabouts::Waiting { due }
            if due.as_millis() > timeline.event(moment).time.as_millis() + 1 =>
        {
            let verb = if timeline.is_response(job) {
                "does not arrive"
            } else {
                "is not due"
            };
            format!("{verb} until {}", milliseconds(due))
        }
        Whereabouts::Waiting { .. } => "is still waiting in the host".into(),
        Whereabouts::Queued(Queue::Io) => "has to wait for Node's poll phase".into(),
        Whereabouts::Queued(queue) => format!(
            "is waiting in the {}",
            queue_name(queue, timeline.program.host)
        ),
        Whereabouts::Running => "is under way".into(),
        Whereabouts::Over => "has already run".into(),
    }
}

/// `first` is on the stack at `now`, with a line to print, so nothing in `chain` can start.
fn still_running(timeline: &Timeline, first: JobId, chain: &[JobId], now: usize) -> String {
    let (waiter, blocker) = (chain[0], chain[chain.len() - 1]);
    let name = timeline.name_beside(first, blocker);
    if let Some(callback) = callback_of_host(timeline, first, now)
        && !timeline
            .life(blocker)
            .queue()
            .is_some_and(is_microtask_or_tick)
    {
        let rule = match timeline.is_frame(first) && timeline.is_frame(blocker) {
            true => "A callback that is requested during a frame waits for the next one.",
            false => {
                "One task calls all of its callbacks, and each runs to its end, before another task can start."
            }
        };
        return format!("But {name} is not over, and {callback} prints first. {rule}");
    }
    let line = line_name(timeline.line(now));
    let source = |id| timeline.job(id).map(|job| (&job.kind, job.line));
    if waiter == blocker && timeline.is_repeat(blocker) && source(first) == source(blocker) {
        return format!(
            "That is a later beat of the interval. In this beat, {line} prints something else."
        );
    }
    let calls = timeline.stack(now);
    let call = calls.iter().skip(1).find_map(|call| call.called_from);
    let from = call
        .filter(|&from| first == JobId::SCRIPT && Some(from) != timeline.line(now))
        .map(|from| format!(", in a call from line {from}"))
        .unwrap_or_default();
    let is_microtask = timeline
        .life(blocker)
        .queue()
        .is_some_and(is_microtask_or_tick);
    let is_paused = timeline.whereabouts(waiter, now) != Whereabouts::NotAsked;
    let dispatch = calls.iter().find(|call| same_job::is_dispatch(call));
    let looping = calls.iter().find(|call| {
        call.kind == FrameKind::Function && same_job::array_method(timeline, call).is_some()
    });
    let rule = match timeline.job(waiter) {
        _ if is_microtask && let Some(call) = dispatch => format!(
            "{}{} calls the listeners while your own code is on the call stack. So the stack does not empty between them, and microtasks have to wait.",
            code(call.name), on_line(call.line)
        ),
        Some(job) if job.kind == JobKind::Await && job.asked_by == first && is_paused => {
            let outline = timeline.outline;
            let function = outline.on_line(job.line).find(|part| matches!(part.kind, PartKind::Function));
            let receiver = function.and_then(|function| outline.receiver(function.span));
            let caller = match receiver.filter(|(name, _)| same_job::ARRAY_METHODS.contains(name)) {
                Some((method, _)) => format!("`{method}` does not wait for it"),
                None if let Some(call) = dispatch => format!("{} does not wait for a listener", code(call.name)),
                None if let Some(line) = call_without_await(timeline, waiter) => format!("line {line} does not await the call, so the caller carries on"),
                None => "the caller carries on".into(),
            };
            let even = if waiter == blocker { ", even for a value that is ready" } else { "" };
            format!("The `await`{} pauses its own function{even}, but {caller}.", on_line(job.line))
        }
        Some(job) if waiter == blocker && matches!(job.kind, JobKind::Reaction { .. }) => {
            "Even when a promise has its result, its callback is only queued. It cannot start until the call stack is empty.".into()
        }
        Some(job) if first == JobId::SCRIPT && timeline.program.module && job.line.is_none() => {
            "A file and the files that it imports run in one go, with no queued callback between them.".into()
        }
        _ if first == JobId::SCRIPT => "No queued callback can start until the whole script has finished.".into(),
        _ => "A callback always runs to its end. Nothing can interrupt it, not even one that is ready.".into(),
    };
    sentences([
        Some(format!(
            "But {name} is still running, and {line} prints first{from}."
        )),
        appearances::synchronous_request(timeline, now),
        // Whichever of the two callbacks the learner has misjudged, they hear of it.
        (looping.and_then(|call| same_job::on_the_spot(timeline, call)))
            .map(|on_the_spot| {
                sentences([
                    Some(on_the_spot),
                    (first == JobId::SCRIPT).then(|| rule.clone()),
                ])
            })
            .or_else(|| appearances::passed_a_pause(timeline, now))
            .or_else(|| appearances::finally_after_return(timeline, now))
            .or(Some(rule)),
    ])
}

/// The line on which an async function calls the one that `job` resumes, and leaves out `await`.
fn call_without_await(timeline: &Timeline, job: JobId) -> Option<u32> {
    let call = timeline.resumed_by(job)?;
    let is_in_async = timeline.running(call.entered)?.kind == FrameKind::Async;
    (call.called_from).filter(|&line| is_in_async && timeline.outline.await_on(line).is_none())
}

/// The callback that is running at `moment`, if `job` is a task of the host's such as a click.
fn callback_of_host(timeline: &Timeline, job: JobId, moment: usize) -> Option<String> {
    let is_task = !timeline.life(job).queue().is_some_and(is_microtask_or_tick);
    if !is_task || !matches!(timeline.kind(job)?, JobKind::Host { .. }) {
        return None;
    }
    Some(timeline.stack(moment).first()?.phrase())
}

fn rejection_comes_later(timeline: &Timeline, now: usize) -> String {
    let line = line_name(timeline.line(now));
    match timeline.program.host {
        Host::Node => format!(
            "Node reports a rejection that nothing handles only once the running code and every microtask have finished, so {line} prints first."
        ),
        _ => format!(
            "A rejection that nothing handles is reported by a task of its own. That task is queued only once the running code and every microtask have finished, and {line} prints before it runs."
        ),
    }
}

/// Node prints some lines itself, between jobs.
fn between_jobs(timeline: &Timeline, index: usize, what: &str, when: &str) -> Explanation {
    let why = match timeline.report(index) {
        Some(_) => "it looks for unhandled rejections as soon as the microtask queue is empty",
        None => "it calls the listeners of `process` between callbacks, or at the very end",
    };
    format!("Node prints {what} {when}: {why}.").into()
}
