//! Where a line was when it was expected: which job prints it, and what that job waited for.

use super::rules;
use super::timeline::{Report, Timeline, Whereabouts};
use super::words::{count, milliseconds, sentences};
use engine::JobId;
use engine::trace::JobKind;

/// Why the run's line `wanted` comes later than its line `actual`.
pub(super) fn why_later(timeline: &Timeline, wanted: usize, actual: usize) -> Option<String> {
    let (now, later) = (timeline.print(actual)?, timeline.print(wanted)?);
    let (first, job) = match (timeline.event(now).during, timeline.event(later).during) {
        (_, Some(_)) if timeline.report(wanted) == Some(Report::Rejection) => {
            return Some(rules::rejection_comes_later(timeline).into());
        }
        (Some(first), Some(job)) if first == job && timeline.report(wanted).is_some() => {
            return Some(format!(
                "It is the report of an error that nothing catches, and {} prints something else before that.",
                timeline.name(job)
            ));
        }
        (Some(first), Some(job)) if first == job => {
            return Some(same_job(timeline, job, now, later));
        }
        (first, Some(job)) => (first, job),
        (_, None) => return Some(rules::outside_any_job(timeline, wanted)),
    };
    let chain = timeline.chain(job, now);
    let root = *chain.last()?;
    let Some(first) = first else {
        let rule = rules::node_gets_in_first(timeline, actual);
        return Some(format!(
            "{}. {rule}",
            printed_by(timeline, &chain, now, now)
        ));
    };
    if first == root {
        let line = timeline
            .event(now)
            .line
            .map(|line| format!("from line {line}"));
        let (way, what) = (
            printed_by(timeline, &chain, now, now),
            line.as_deref().unwrap_or("something else"),
        );
        return Some(match chain.len() {
            ..=2 => format!("{way}, but only after that has printed {what}."),
            _ => format!("{way}. That prints {what} first."),
        });
    }
    // If the loop already held `root` when it picked `first`, that pick is the cause.
    let pick_of = |picked: JobId| {
        let turn = timeline.life(picked).turn?;
        (timeline.life(root).born()? < turn).then_some(turn)
    };
    // And if `root` was not even due, the cause is the task that `first` has come of.
    let task = timeline.task_at(now).filter(|&task| {
        let is_waiting = matches!(timeline.whereabouts(root, now), Whereabouts::Waiting { .. });
        is_waiting && task != first && pick_of(task).is_some()
    });
    let picked = task.unwrap_or(first);
    let (moment, rule) = match pick_of(picked) {
        _ if timeline.whereabouts(root, now) == Whereabouts::Running => {
            (now, rules::empty_stack_within(timeline, first))
        }
        Some(turn) => (turn, rules::picked_first(timeline, picked, root, turn)),
        None => (now, rules::runs_to_its_end(timeline, first, &chain)),
    };
    Some(sentences([
        Some(format!("{}.", printed_by(timeline, &chain, now, moment))),
        Some(rule),
        task.map(|_| {
            "The microtasks that follow a task do not wait either, and one of them prints.".into()
        }),
        rules::hidden_ticks(timeline, &chain, first),
    ]))
}

/// What was left to do when the run's line `last` was printed, given that `next` follows.
pub(super) fn still_to_do(timeline: &Timeline, last: usize, next: usize) -> Option<String> {
    if let Some(report) = timeline.report(next) {
        return Some(rules::is_reported(report).into());
    }
    let now = timeline.print(last)?;
    let job = timeline.event(timeline.print(next)?).during?;
    let root = *timeline.chain(job, now).last()?;
    let state = match timeline.whereabouts(root, now) {
        Whereabouts::Running => "had not finished".into(),
        _ => state(timeline, root, now),
    };
    Some(format!(
        "After your last line, {} {state}.",
        timeline.name(root)
    ))
}

fn same_job(timeline: &Timeline, job: JobId, now: usize, later: usize) -> String {
    let name = timeline.name(job);
    let lines = (timeline.event(now).line, timeline.event(later).line);
    // A task of the host's may call several callbacks, with microtasks between them.
    if let Some(JobKind::Host { label }) = timeline.kind(job) {
        let what = lines
            .0
            .map_or("something else".into(), |line| format!("from line {line}"));
        let rule = if label.starts_with("click") {
            " A click calls the capturing listeners on its way down, then the others on its way back up."
        } else {
            ""
        };
        return format!("It is printed during {name}, but that prints {what} first.{rule}");
    }
    match lines {
        (Some(first), Some(own)) if first == own => format!(
            "It comes from line {own}, but as {name} runs, that line prints something else first."
        ),
        (Some(first), Some(own)) if first < own => format!(
            "It comes from line {own}, but {name} reaches line {first} first, and line {first} prints there and then. No queue is involved: this is one unbroken run of code."
        ),
        (Some(first), Some(own)) => format!(
            "It comes from line {own}, but {name} reaches line {first} first. Code runs when it is reached or called, wherever it is written."
        ),
        (Some(first), None) => {
            format!("It comes later in {name}, which prints from line {first} first.")
        }
        (None, _) => format!("It comes later in {name}, which has something else to print first."),
    }
}

/// Which job prints the line, what it waits for, and where that was at `moment`.
fn printed_by(timeline: &Timeline, chain: &[JobId], now: usize, moment: usize) -> String {
    let (job, root) = (chain[0], chain[chain.len() - 1]);
    let opening = format!("It is printed by {}", timeline.name(job));
    let Some(&cause) = chain.get(1) else {
        return format!("{opening}, which {}", state(timeline, job, moment));
    };
    let name = |other: JobId, before: JobId| match timeline.name(other) {
        name if name == timeline.name(before) => "an earlier round of the same code".into(),
        name => name,
    };
    let (wait, link) = match (timeline.whereabouts(job, now), timeline.kind(job)) {
        (Whereabouts::Pending, _) => (
            "which was still waiting for its promise",
            "That promise is settled by",
        ),
        (_, Some(JobKind::Await)) => ("but that `await` was still to come", "It is reached by"),
        _ => ("which had not been asked for yet", "It is asked for by"),
    };
    let (way, which) = match chain.len() - 1 {
        1 => (format!("{link} {}", name(cause, job)), "which"),
        2 => (
            format!(
                "{link} {}, which has to wait for {}",
                name(cause, job),
                name(root, cause)
            ),
            "and that",
        ),
        steps => (
            format!(
                "It is {} away, and the first of them is {}",
                count(steps, "step"),
                name(root, job)
            ),
            "which",
        ),
    };
    match timeline.whereabouts(root, moment) {
        Whereabouts::Running => format!("{opening}, {wait}. {way}"),
        _ => format!(
            "{opening}, {wait}. {way}, {which} {}",
            state(timeline, root, moment)
        ),
    }
}

/// Where a job was, as the end of a sentence about it.
fn state(timeline: &Timeline, job: JobId, moment: usize) -> String {
    let time = timeline.event(moment).time;
    match timeline.whereabouts(job, moment) {
        Whereabouts::NotAsked => "had not been asked for yet".into(),
        Whereabouts::Pending => "was still waiting for its promise".into(),
        Whereabouts::Waiting { due } if due.as_millis() > time.as_millis() => format!(
            "was not due until {} (the clock said {})",
            milliseconds(due),
            milliseconds(time)
        ),
        Whereabouts::Waiting { .. } => "was not quite due".into(),
        Whereabouts::Queued(queue) => {
            format!("was waiting in the {}", rules::queue_name(timeline, queue))
        }
        Whereabouts::Running => "was under way".into(),
        Whereabouts::Over => "had already run".into(),
    }
}
