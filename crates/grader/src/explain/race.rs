//! Says which two things raced to give an unusual order, and why either may win.

use super::timeline::Timeline;
use super::words::{count, sentences};
use engine::{Host, JobId, Program, Queue, Race, Run};

/// `run` is the unusual one, with its trace.
pub(crate) fn race(run: &Run, program: &Program) -> String {
    let mut upsets = run.upsets();
    let (first, others) = (upsets.next(), upsets.count());
    let story = match (first, Timeline::new(program, run)) {
        (Some(Race::Tasks { usual, rival }), Some(timeline)) => [
            format!(
                "{} races with {}, which usually goes first.",
                timeline.name(rival),
                timeline.name(usual)
            ),
            why_either(&timeline, usual, rival).into(),
        ],
        _ => [
            "The program's heavy work races with the timers and requests that are waiting.".into(),
            "How long work takes depends on the machine, and on a slower one more of them fall due before it ends.".into(),
        ],
    };
    let more = format!(
        "Your order also needs {} to go the unusual way.",
        count(others, "more race")
    );
    sentences(
        story
            .map(Some)
            .into_iter()
            .chain([(others > 0).then_some(more)]),
    )
}

fn why_either(timeline: &Timeline, usual: JobId, rival: JobId) -> &'static str {
    let jobs = [usual, rival];
    let timers = jobs
        .iter()
        .filter(|&&job| timeline.delay(job).is_some())
        .count();
    let has_immediate = jobs
        .iter()
        .any(|&job| timeline.life(job).queue() == Some(Queue::Immediate));
    match (timeline.program.host, timers) {
        (_, 2) => {
            "They fall due within a few milliseconds of each other, and a real machine can be that late in setting either timer."
        }
        (Host::Node, 1) if has_immediate => {
            "Node's timers wait at least 1 ms, and whether this one is due when the loop looks at its timers depends on the machine. If it is not, the immediate goes first."
        }
        (Host::Node, _) => {
            "Files and requests are handled outside the loop and take as long as they take, so either may be ready first."
        }
        _ => {
            "They come from different task sources and are ready at nearly the same time, and the HTML Standard lets a browser pick either."
        }
    }
}
