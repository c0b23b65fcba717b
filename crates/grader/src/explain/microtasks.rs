//! Why one microtask is ahead of another, or of a task.

use super::calls::Call;
use super::timeline::Timeline;
use super::{line_name, sentences};
use model::trace::{Ending, JobKind};
use model::words::queue_name;
use model::{JobId, Queue};

/// A line that has queued this many jobs, each from the one before, is holding the loop up.
const MIN_RELAY: usize = 4;

/// Both are in one queue, with `first` ahead.
pub(super) fn in_line(timeline: &Timeline, first: JobId, other: JobId) -> String {
    let name = timeline.name_beside(first, other);
    let is_same_turn = timeline.parent(first) == timeline.parent(other);
    let are_awaits = [first, other].map(|id| timeline.await_line(id).is_some()) == [true; 2]
        && awaits_a_promise(timeline, first);
    let (first_waited, other_waited) = (timeline.waited(first), timeline.waited(other));
    let born = |id| timeline.life(id).born();
    let lines = [first, other].map(|id| line_that_queued(timeline, id));
    // If they had a promise each, the second one's settling would come between them.
    let share_a_promise =
        timeline.trace.follows_code && born(first).map(|it| it + 1) == born(other);
    let why = if first_waited && other_waited && share_a_promise {
        "Both wait for the same promise, so they are queued in the order in which they began to wait.".into()
    } else if are_awaits && is_same_turn && !first_waited && !other_waited {
        "An `await` of a fulfilled promise takes one microtask, as one of a plain value does. So they go on in the order in which they paused.".into()
    } else {
        match [first, other].map(|id| when_queued(timeline, id, is_same_turn)) {
            [Some(one), Some(later)] if one != later && (lines[0] != lines[1] || !is_same_turn) => {
                let other_name = timeline.name_beside(other, first);
                sentences([
                    Some(format!("That was queued earlier, {one}.")),
                    Some(format!(
                        "{other_name} joined the back of the queue {later}."
                    )),
                ])
            }
            _ => "They run in the order in which they were queued.".into(),
        }
    };
    sentences([Some(format!("But {name} is ahead of it.")), Some(why)])
}

/// Whether the `await` that `id` follows was given a promise.
fn awaits_a_promise(timeline: &Timeline, id: JobId) -> bool {
    let call = timeline.resumed_by(id).map(|call| call.id);
    let is_its_pause = |(moment, paused, _): &(usize, Call, _)| {
        Some(paused.id) == call && Some(*moment) < timeline.life(id).turn
    };
    matches!(
        timeline.exits().rfind(is_its_pause),
        Some((_, _, Ending::Awaits(Some(value)))) if value.promise.is_some()
    )
}

fn line_that_queued(timeline: &Timeline, id: JobId) -> Option<u32> {
    // An `await` is traced only once its function has left the stack, and its line with it.
    let own = timeline.await_line(id).filter(|_| !timeline.waited(id));
    own.or_else(|| timeline.line(timeline.life(id).born()?))
}

/// The end of "it was queued …". Within one job, the line says enough.
fn when_queued(timeline: &Timeline, id: JobId, by_line: bool) -> Option<String> {
    let parent = timeline.parent(id)?;
    let line = line_that_queued(timeline, id);
    let is_at_its_end = timeline.stack(timeline.life(id).born()?).is_empty();
    Some(match timeline.kind(id)? {
        JobKind::Await | JobKind::Reaction { .. } if timeline.waited(id) => match line {
            Some(line) if !is_at_its_end => format!("when line {line} gave its promise a result"),
            _ => format!("when {} ended", timeline.name_beside(parent, id)),
        },
        JobKind::Await => format!("at the `await` on line {}", line?),
        JobKind::Reaction { .. } => format!(
            "when {} attached it, since its promise already had a result",
            line_name(line)
        ),
        _ if by_line || parent == JobId::SCRIPT => format!("by line {}", line?),
        _ => format!("when {} ran", timeline.name_beside(parent, id)),
    })
}

/// `first`, from `queue`, goes ahead of a task.
pub(super) fn before_task(timeline: &Timeline, first: JobId, queue: Queue, name: &str) -> String {
    let queue_name = queue_name(queue, timeline.program.host);
    let source = |id| timeline.job(id).map(|job| (job.taken_by(), job.line));
    let causes = timeline.causes(first);
    let relay = causes.take_while(|&id| id != JobId::SCRIPT && source(id) == source(first));
    if let (count @ MIN_RELAY.., Some((_, Some(line)))) = (relay.count(), source(first)) {
        // How often a loop that watches the clock turns depends on the machine.
        let times = if timeline.run.read_clock {
            String::new()
        } else {
            format!(", {count} times by now")
        };
        return format!(
            "But line {line} keeps refilling the {queue_name}{times}. That queue is emptied, new arrivals included, before the next task starts."
        );
    }
    let parent = timeline.parent(first);
    let is_new = parent.and_then(|parent| timeline.life(parent).queue()) == Some(queue);
    let included = if is_new {
        ", new arrivals included,"
    } else {
        ""
    };
    format!(
        "But the {queue_name} holds {name}{}. That queue is emptied{included} before the next task starts.",
        resolved_early(timeline, first)
            .map(|line| format!(", whose promise got its result on line {line}"))
            .unwrap_or_default()
    )
}

/// The line on which an executor gave `link`'s promise its result, before `link` was attached.
fn resolved_early(timeline: &Timeline, link: JobId) -> Option<u32> {
    let promise = timeline
        .promise_of(link)
        .filter(|_| !timeline.waited(link))?;
    let settled = timeline.settled_at(promise)?;
    let mut calls = timeline.calls().filter(Call::is_settling);
    let is_new = timeline.promise(promise).origin.as_deref() == Some("new Promise");
    calls.rfind(|call| is_new && call.entered <= settled)?.line
}

/// The microtasks that appear nowhere in the source, if any held the line up.
pub(super) fn extra_steps(timeline: &Timeline, chain: &[JobId], first: JobId) -> Option<String> {
    let blocker = *chain.last()?;
    // They are worth counting only against another microtask.
    if [first, blocker]
        .iter()
        .any(|&job| timeline.life(job).queue() != Some(Queue::Microtask))
    {
        return None;
    }
    // If `first` was queued before the link that returns a promise had even ended, it would be
    // ahead after a plain value too.
    let returner = timeline
        .causes(blocker)
        .find(|&id| timeline.kind(id) == Some(&JobKind::Adopt))
        .and_then(|id| timeline.parent(id));

    if returner
        .filter(|&id| timeline.is_link(id))
        .is_some_and(|id| timeline.life(first).born() < timeline.life(id).over)
    {
        return None;
    }
    let mut involved = chain.iter().copied().chain(timeline.parent(blocker));
    involved.find_map(|id| {
        let job = timeline.job(id)?;
        let mut askers = std::iter::successors(Some(job), |job| timeline.job(job.asked_by)).take(3);
        Some(match job.kind {
            JobKind::Adopt | JobKind::Adopted if askers.any(|job| job.taken_by() == Some("finally")) => {
                "`finally` takes two microtasks more than `then` does.".into()
            }
            JobKind::Adopt if !timeline.trace.jobs.iter().any(|it| it.kind == JobKind::Adopted && it.asked_by == id) => {
                "It takes an extra microtask to call the `then` method of an object that is not a promise.".into()
            }
            JobKind::Adopt | JobKind::Adopted => {
                "A promise that is returned, or passed to `resolve`, has to be adopted. That takes two extra microtasks: one to subscribe to it, and one to deliver its result.".into()
            }
            JobKind::PassOn if timeline.kind(chain[0]) == Some(&JobKind::Reaction { method: "catch" }) => {
                "A rejection skips each `then` on its way, but every skipped link still takes a microtask.".into()
            }
            JobKind::PassOn => "A link that is skipped, as a `catch` is when nothing is rejected, still takes a microtask to pass the result on.".into(),
            JobKind::Combinator { method } => {
                format!("`Promise.{method}` takes a microtask to hear from each of its promises, even one that is ready.")
            }
            _ => return None,
        })
    })
}
