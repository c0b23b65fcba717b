//! Where a promise's result comes from.

use super::calls::Call;
use super::sorted_words;
use super::timeline::Timeline;
use model::JobId;
use model::trace::{CodeEvent, Ending, JobKind, Outcome, PromiseId};
use model::words::on_line;

const SHARED_RULE: &str =
    "Each `then` makes a new promise, and leaves the one that it is attached to as it is.";

/// The end of a sentence that starts "It is". `guess` is what the learner took it for.
pub(super) fn result_of(timeline: &Timeline, id: PromiseId, guess: &str) -> Option<String> {
    let (promise, settled) = (timeline.promise(id), timeline.settled_at(id));
    let is_misordered = promise.outcome.as_ref().is_none_or(
        |(Outcome::Fulfilled(result) | Outcome::Rejected(result))| {
            let items = sorted_words(&result.text);
            sorted_words(guess).iter().any(|word| items.contains(word))
        },
    );
    let (origin, line) = (promise.origin.as_deref()?, on_line(promise.line));
    let settler = settled.and_then(|moment| timeline.event(moment).during);
    let is_attached = |(_, event): &(usize, &CodeEvent)| matches!(event, CodeEvent::Attached { promise, .. } if *promise == id);

    let is_shared = timeline.code().filter(is_attached).count() > 1
        && timeline.calls().filter(Call::is_settling).count() < 2;
    let rule = match origin {
        "then" | "catch"
            if let Some(source) = settler.and_then(|job| combinator_behind(timeline, job)) =>
        {
            let is_rejected = matches!(promise.outcome, Some(Outcome::Rejected(_)));
            let origin = format!("Promise.{source}");
            return Some(format!(
                "the result of `{origin}`, passed down the chain. {}",
                combinator_rule(&origin, is_rejected, is_misordered)?
            ));
        }
        "then" | "catch"
            if settler.and_then(|job| timeline.kind(job)) == Some(&JobKind::PassOn) =>
        {
            match timeline.lacks_callback(promise.line) {
                true => {
                    "That is given a value where it needs a function, so it ignores that, and the result of the link before passes through."
                }
                false => {
                    "That link has no callback for this result, so the result of the link before passes through."
                }
            }
        }
        "then" | "catch" => {
            let exit = timeline.exits().rfind(|&(moment, ..)| {
                Some(moment) < settled && timeline.event(moment).during == settler
            });
            return Some(match exit {
                Some((_, _, Ending::Threw)) => {
                    format!("the error that the `{origin}` callback{line} throws.")
                }
                Some((moment, _, Ending::Returned(value)))
                    if value.text == "undefined"
                        && !timeline.outline.has_return(timeline.line(moment)) =>
                {
                    format!(
                        "what the `{origin}` callback{line} returns, and that callback returns no value."
                    )
                }
                _ => format!("what the `{origin}` callback{line} returns."),
            });
        }
        "finally" => {
            "`finally` passes on the result from before it, and ignores what its callback returns."
        }
        "new Promise" if is_shared => SHARED_RULE,
        "new Promise" => {
            let (Outcome::Fulfilled(result) | Outcome::Rejected(result)) =
                promise.outcome.as_ref()?;
            let is_it = |call: &Call| call.is_settling() && call.arguments.first() == Some(result);
            let call = timeline.calls().find(is_it).and_then(|call| call.line);
            return Some(format!(
                "the result that its promise was given{}. A promise keeps its first result, and ignores any later one.",
                on_line(call)
            ));
        }
        _ => combinator_rule(
            origin,
            matches!(promise.outcome, Some(Outcome::Rejected(_))),
            is_misordered,
        )
        .unwrap_or_default(),
    };
    let rule = if rule.is_empty() && is_shared {
        SHARED_RULE
    } else {
        rule
    };
    Some(
        format!("the result of the `{origin}`{line}. {rule}")
            .trim_end()
            .into(),
    )
}

/// The method of `Promise` whose result `job` only passes on.
fn combinator_behind(timeline: &Timeline, job: JobId) -> Option<&'static str> {
    let causes = timeline.causes(job);
    let mut kinds = causes.map_while(|id| timeline.kind(id));
    match kinds.find(|kind| **kind != JobKind::PassOn)? {
        JobKind::Combinator { method } => Some(method),
        _ => None,
    }
}

/// `is_misordered` says that the learner has items of the result, but in the wrong place.
fn combinator_rule(origin: &str, is_rejected: bool, is_misordered: bool) -> Option<&'static str> {
    Some(match origin {
        "Promise.all" if is_rejected => {
            "That takes the first rejection, and ignores any later one."
        }
        "Promise.all" if !is_misordered => {
            "For each promise in its array, that lists the value which the promise is fulfilled with, such as what an async function returns."
        }
        "Promise.all" | "Promise.allSettled" => {
            "That lists results in the order of the array that it was given, not the order in which they arrive."
        }
        "Promise.race" => {
            "That takes the result of whichever promise settles first, fulfilled or rejected."
        }
        "Promise.any" if is_rejected => {
            "When all are rejected, that lists the errors in the order of the array that it was given, not the order in which they arrive."
        }
        "Promise.any" => {
            "That takes the value of the first promise to be fulfilled, and ignores rejections."
        }
        _ => return None,
    })
}
