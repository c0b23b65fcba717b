//! Why the host prints a line about an error or a rejection.

use super::sentences;
use super::timeline::{Report, Timeline};
use model::trace::{CodeEvent, Ending, FrameKind, Outcome, Promise};
use model::words::on_line;

pub(super) fn why_reported(timeline: &Timeline, report: Report, now: usize) -> String {
    match report {
        Report::Error => {
            let thrown = timeline.throws().rfind(|&moment| moment < now);
            let line = on_line(thrown.and_then(|moment| timeline.line(moment)));
            format!("Nothing catches the error that is thrown{line}, so the host reports it, and that counts as a line.")
        }
        Report::Rejection if let Some(link) = only_loose_link(timeline) => sentences([
            Some(format!(
                "The `{}`{} makes a new promise, which is rejected, and nothing is attached to that one.",
                link.origin.as_deref().unwrap_or_default(),
                on_line(link.line)
            )),
            catch_beside(timeline, link).map(|line| format!("The `catch` on line {line} is attached to the promise before it.")),
            Some("So the host reports it, and that counts as a line.".into()),
        ]),
        Report::Rejection => "A promise is rejected and nothing handles that, so the host reports it, and that counts as a line.".into(),
    }
}

/// The line of a `catch` that is attached to the same promise as `link` is.
fn catch_beside(timeline: &Timeline, link: &Promise) -> Option<u32> {
    let origin = link.origin.as_deref().filter(|&origin| origin != "catch")?;
    let (_, source) = timeline.attachments(origin, link.line).last()?;
    let is_it = |(_, event): &(usize, &CodeEvent)| matches!(event, CodeEvent::Attached { promise, method: "catch", .. } if *promise == source);
    timeline.line(timeline.code().find(is_it)?.0)
}

/// The end of a chain that is rejected with nothing to hear of it, if there is just one.
fn only_loose_link<'a>(timeline: &Timeline<'a>) -> Option<&'a Promise> {
    let is_heard = |id| {
        timeline.code().any(|(_, event)| match event {
            CodeEvent::Attached { promise, .. } => *promise == id,
            CodeEvent::Left {
                ending: Ending::Awaits(Some(value)) | Ending::Returned(value),
                frame,
            } => {
                value.promise == Some(id)
                    && timeline
                        .call(*frame)
                        .is_some_and(|it| it.kind != FrameKind::Host)
            }
            _ => false,
        })
    };
    let promises = timeline.trace.promises.iter().enumerate();
    let mut loose = promises
        .filter(|&(id, it)| matches!(it.outcome, Some(Outcome::Rejected(_))) && !is_heard(id));
    let (_, only) = loose.next().filter(|_| loose.next().is_none())?;
    matches!(only.origin.as_deref()?, "then" | "catch" | "finally").then_some(only)
}
