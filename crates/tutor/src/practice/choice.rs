//! Chooses the exercise whose answer will say the most about a learner.

use crate::Progress;
use course::generator::practice::{Generated, Generator, Survey, Topic};
use engine::Options;
use grader::Key;
use grader::beliefs::Belief;

/// How many exercises are made to choose one.
const CANDIDATES: usize = 4;

/// How much of an exercise's information is left when a known belief will get it wrong too.
const SHARE_BEHIND_A_BELIEF: f64 = 0.5;

/// A likely belief is tested by one exercise in this many.
const DRILL_EVERY: usize = 3;

/// The level goes up when the learner has covered this many topics.
const TOPICS_FOR_LEVEL: [usize; 2] = [4, 7];

/// The belief that exercise number `turn` must test. Suspicions are settled first. A likely
/// belief gets every third exercise, which leaves room to look for the next.
pub fn target(progress: &Progress<'_>, turn: usize) -> Option<&'static Belief> {
    let suspicions = progress.suspicions().into_iter();
    let (likely, open): (Vec<_>, Vec<_>) = suspicions.partition(|it| it.is_likely());
    let drilled = || {
        likely
            .get(turn / DRILL_EVERY % likely.len().max(1))
            .filter(|_| turn.is_multiple_of(DRILL_EVERY))
    };
    open.first().or_else(drilled).map(|it| it.belief)
}

/// The most informative of a few exercises on what the learner has covered. One that parts
/// `target` from its rival comes first. `None` if none of them tests `target`.
pub fn most_informative(
    generator: &mut Generator,
    progress: &Progress<'_>,
    target: Option<&'static Belief>,
) -> Option<Generated> {
    let mut topics = Vec::from(Topic::ALL);
    topics.retain(|topic| progress.has_covered(topic.lesson()));
    let reached = TOPICS_FOR_LEVEL.iter().filter(|&&it| topics.len() >= it);
    let level = 1 + reached.count() as u8;
    if topics.is_empty() {
        topics = vec![Topic::Timers, Topic::Promises];
    }
    let profile = progress.profile();
    let likely = progress.likely_beliefs();
    let worth = |id: &str| match Belief::find(id) {
        // A mistake that is bound to be made would only hide others.
        Some(belief) if likely.iter().any(|it| it.belief == belief) => -profile.doubt(belief),
        Some(belief) => profile.doubt(belief),
        None => 0.0,
    };
    let survey = Survey {
        topics: &topics,
        level,
        target: target.map(|belief| belief.id),
        worth: &worth,
    };
    let mut suspicions = progress.suspicions().into_iter();
    let rival = suspicions
        .find(|it| Some(it.belief) == target)
        .and_then(|it| it.rival);
    let rated = (0..CANDIDATES).filter_map(|_| {
        let exercise = generator.next_for(&survey)?;
        let key = Key::new(&exercise.program, &Options::default()).ok()?;
        let is_on_target = target.is_none_or(|belief| key.believer(belief).is_some());
        let hides_others = likely.iter().any(|it| key.believer(it.belief).is_some());
        let share = if hides_others {
            SHARE_BEHIND_A_BELIEF
        } else {
            1.0
        };
        let answer = |belief| key.believer(belief).map(|it| &it.lines);
        let parts = target
            .zip(rival)
            .is_some_and(|(one, other)| answer(one) != answer(other));
        let beliefs = exercise.catches.iter().filter_map(|id| Belief::find(id));
        let information: f64 = beliefs.map(|belief| profile.doubt(belief)).sum();
        is_on_target.then_some((parts, share * information, exercise))
    });
    Some(
        rated
            .max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?
            .2,
    )
}
