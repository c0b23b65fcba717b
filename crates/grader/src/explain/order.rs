//! Where a line was when it was expected: which job prints it, and what that job waited for.

use super::rules;
use super::timeline::{Timeline, Whereabouts};
use super::words::{count, milliseconds, sentences};
use engine::trace::JobKind;
use engine::{JobId, Queue};

/// Why the run's line `wanted` comes later than its line `actual`.
pub(super) fn why_later(timeline: &Timeline, wanted: usize, actual: usize) -> Option<String> {
    let (now, later) = (timeline.print(actual)?, timeline.print(wanted)?);
    let (first, job) = match (timeline.event(now).during, timeline.event(later).during) {
        (Some(first), Some(job)) if first == job => {
            return Some(same_job(timeline, job, now, later));
        }
        (first, Some(job)) => (first, job),
        (_, None) => return Some(rules::outside_any_job(timeline, wanted)),
    };
    let chain = timeline.chain(job, now);
    let root = *chain.last()?;
    // If both were there when the loop picked, that pick is what has to be explained.
    let turn = first.and_then(|first| timeline.life(first).turn);
    let pick = turn.filter(|&turn| timeline.life(root).born().is_some_and(|born| born < turn));
    let moment = pick.filter(|_| first != Some(root)).unwrap_or(now);
    let rule = match first {
        Some(first) if first == root => rules::not_there_yet(timeline, first, now),
        Some(first) if timeline.whereabouts(root, now) == Whereabouts::Running => {
            rules::empty_stack_within(timeline, first)
        }
        Some(first) if pick.is_some() => rules::picked_first(timeline, first, root, moment),
        Some(first) => rules::runs_to_its_end(timeline, first, job),
        None => rules::node_gets_in_first(timeline, actual),
    };
    Some(sentences([
        Some(printed_by(timeline, &chain, now, moment)),
        Some(rule),
        rules::hidden_ticks(timeline, &chain, first),
    ]))
}

/// What was left to do when the run's line `last` was printed, given that `next` follows.
pub(super) fn still_to_do(timeline: &Timeline, last: usize, next: usize) -> Option<String> {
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
    match (timeline.event(now).line, timeline.event(later).line) {
        (Some(first), Some(own)) if first == own => format!(
            "It comes from line {own}, but as {name} runs, that line prints something else first."
        ),
        (Some(first), Some(own)) if first < own => format!(
            "It comes from line {own}, but {name} reaches line {first} first, and line {first} prints there and then. No queue is involved: this is one unbroken run of code."
        ),
        (Some(first), Some(own)) => format!(
            "It comes from line {own}, but {name} reaches line {first} first. Code runs when it is reached or called, wherever it is written."
        ),
        _ => format!("It is printed later in {name}, which has something else to print first."),
    }
}

/// Which job prints the line, what it waits for, and where that was at `moment`.
fn printed_by(timeline: &Timeline, chain: &[JobId], now: usize, moment: usize) -> String {
    let (job, root) = (chain[0], chain[chain.len() - 1]);
    let opening = format!("It is printed by {}", timeline.name(job));
    let Some(&cause) = chain.get(1) else {
        return format!("{opening}, which {}.", state(timeline, job, moment));
    };
    let cause_name = timeline.name(cause);
    let same_name = |one, other| timeline.name(one) == timeline.name(other);
    let link = match timeline.whereabouts(job, now) {
        Whereabouts::Pending => format!("That promise is settled by {cause_name}"),
        _ if same_name(job, cause) => "That is done by an earlier round of the same code".into(),
        _ => format!("That is done by {cause_name}"),
    };
    let onwards = match chain.len() - 2 {
        0 => String::new(),
        _ if same_name(cause, root) => ", which has to wait for an earlier round of its own".into(),
        1 => format!(", which has to wait for {}", timeline.name(root)),
        steps => format!(
            ", which is {} away from {}",
            count(steps, "step"),
            timeline.name(root)
        ),
    };
    let end = match timeline.whereabouts(root, moment) {
        Whereabouts::Running => String::new(),
        _ if onwards.is_empty() => format!(", which {}", state(timeline, root, moment)),
        _ => format!(", and that {}", state(timeline, root, moment)),
    };
    format!(
        "{opening}, which {}. {link}{onwards}{end}.",
        state(timeline, job, now)
    )
}

/// Where a job was, as the end of a sentence about it.
fn state(timeline: &Timeline, job: JobId, moment: usize) -> String {
    let time = timeline.event(moment).time;
    match timeline.whereabouts(job, moment) {
        Whereabouts::NotAsked if timeline.kind(job) == Some(&JobKind::Await) => {
            "had not got as far as that `await` yet".into()
        }
        Whereabouts::NotAsked => "had not been asked for yet".into(),
        Whereabouts::Pending => "was still waiting for its promise".into(),
        Whereabouts::Waiting { due } if due.as_millis() > time.as_millis() => format!(
            "was not due until {} (the clock said {})",
            milliseconds(due),
            milliseconds(time)
        ),
        Whereabouts::Waiting { .. } => "was not quite due".into(),
        Whereabouts::Queued(Queue::Io) => "was waiting for Node's poll phase".into(),
        Whereabouts::Queued(Queue::Immediate) => "was waiting for Node's check phase".into(),
        Whereabouts::Queued(queue) => {
            format!("was waiting in the {}", rules::queue_name(timeline, queue))
        }
        Whereabouts::Running => "was under way".into(),
        Whereabouts::Over => "had already run".into(),
    }
}
