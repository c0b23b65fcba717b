//! The stack and the queues at the moment of a mistake, as data for any front end to draw.

use super::timeline::{Timeline, Whereabouts};
use super::{line_name, writes};
use model::trace::FrameKind;
use model::words::{CALL_STACK, IN_THE_HOST, capitalised, milliseconds, queue_name};
use model::{JobId, Queue};
use serde::Serialize;

/// The most cards of one place that are shown.
const MAX_CARDS: usize = 4;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Picture {
    /// Says which moment this is.
    pub caption: String,
    /// The call stack, then the other places that hold anything.
    pub places: Vec<Place>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Place {
    pub name: String,
    /// A queue's from its front, and the stack's from its bottom.
    pub cards: Vec<Card>,
}

/// A call, a callback, or a count of those that are left out.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Card {
    pub label: String,
    /// The line that the learner put too early, if this is what prints it.
    pub prints: Option<String>,
}

/// The places just before `moment`. `expected` is the job that prints the line `typed`.
pub(super) fn picture(timeline: &Timeline, moment: usize, expected: JobId, typed: &str) -> Picture {
    let before = moment.saturating_sub(1);
    let card = |id: JobId| Card {
        label: match timeline.whereabouts(id, before) {
            Whereabouts::Waiting { due } if !timeline.is_frame(id) => {
                format!("{}, due at {}", timeline.label(id), milliseconds(due))
            }
            _ => timeline.label(id),
        },
        prints: (id == expected && timeline.whereabouts(id, before) != Whereabouts::Running)
            .then(|| typed.into()),
    };
    let place = |name: &str, jobs: Vec<JobId>| Place {
        name: capitalised(name),
        cards: shortened(&jobs, |&id| id == expected, |&id| card(id)),
    };
    let running = timeline
        .event(moment)
        .during
        .filter(|_| !timeline.is_pick(moment));
    let mut stack = place(CALL_STACK, Vec::from_iter(running));
    if let Some(calls) = call_stack(timeline, moment) {
        stack = calls;
    }
    let queues = [
        Queue::NextTick,
        Queue::Microtask,
        Queue::Callback,
        Queue::Io,
        Queue::Immediate,
    ];
    let host = timeline.program.host;
    let mut in_the_host = timeline.in_the_host(before);
    let mut places = Vec::new();
    for queue in queues {
        let jobs = timeline.queue(queue, moment);
        // Until Node's loop has begun, no file can be known to be ready.
        match queue == Queue::Io && timeline.phase_at(moment).is_none() {
            true => in_the_host.extend(jobs),
            false => places.push(place(queue_name(queue, host), jobs)),
        }
    }
    places.push(place(IN_THE_HOST, in_the_host));
    match timeline.whereabouts(expected, before) {
        Whereabouts::Pending => places.push(place("waiting for a promise", vec![expected])),
        // Attaching a callback is not an event, so it can come between `before` and `moment`.
        Whereabouts::NotAsked if timeline.whereabouts(expected, moment) == Whereabouts::Pending => {
            places.push(place("waiting for a promise", vec![expected]))
        }
        Whereabouts::NotAsked => places.push(place("not handed over yet", vec![expected])),
        Whereabouts::Running if running != Some(expected) => {
            let mut rest = place("still to finish", vec![expected]);
            rest.cards[0].prints = Some(typed.into());
            places.push(rest)
        }
        _ => {}
    }
    places.retain(|place| !place.cards.is_empty());
    places.insert(0, stack);
    let clock = writes::time(timeline, moment);
    let legend = match places[1..].iter().any(|place| place.cards.len() > 1) {
        true => " (each queue from its front)",
        false => "",
    };
    let caption = match timeline.is_pick(moment) {
        true => format!("As the loop chooses what runs next{clock}{legend}:"),
        false => format!(
            "While {} runs{clock}{legend}:",
            line_name(timeline.line(moment))
        ),
    };
    Picture { caption, places }
}

/// The call stack alone, for a mistake in which no queue plays a part.
pub(super) fn of_stack(timeline: &Timeline, moment: usize) -> Option<Picture> {
    let stack = call_stack(timeline, moment).filter(|stack| stack.cards.len() > 1)?;
    Some(Picture {
        caption: format!(
            "The calls that are under way while {} runs:",
            line_name(timeline.line(moment))
        ),
        places: vec![stack],
    })
}

fn call_stack(timeline: &Timeline, moment: usize) -> Option<Place> {
    let mut calls = timeline.stack(moment);
    calls.retain(|call| call.kind != FrameKind::Host);
    let top = calls.last()?.id;
    let card = |label| Card {
        label,
        prints: None,
    };
    Some(Place {
        name: capitalised(CALL_STACK),
        cards: shortened(&calls, |call| call.id == top, |call| card(call.label())),
    })
}

/// The first few items and the one that matters, with a count in place of each gap.
fn shortened<T>(items: &[T], matters: impl Fn(&T) -> bool, card: impl Fn(&T) -> Card) -> Vec<Card> {
    let late = items
        .iter()
        .position(matters)
        .filter(|&index| index >= MAX_CARDS);
    let first = items.len().min(MAX_CARDS - usize::from(late.is_some()));
    let gap = |count: usize| {
        (count > 0).then(|| Card {
            label: format!("{count} more"),
            prints: None,
        })
    };
    let mut cards = Vec::from_iter(items[..first].iter().map(&card));
    if let Some(late) = late {
        cards.extend(gap(late - first));
        cards.push(card(&items[late]));
    }
    cards.extend(gap(items.len() - late.map_or(first, |late| late + 1)));
    cards
}
