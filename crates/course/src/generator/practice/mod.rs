//! Fresh exercises for learners. Drafts are cheap, so we write many and let the engine
//! throw out those that a teacher would.

mod aim;
mod draft;
mod motif;
mod themes;
mod topic;

pub use aim::Survey;
pub use topic::Topic;

use draft::Outline;
use engine::search::all_orders;
use engine::{Host, Options, Program};
use fastrand::Rng;
use motif::MOTIFS;
use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

pub const LEVELS: RangeInclusive<u8> = 1..=3;

/// For each level, how many lines of code an exercise has and how many it prints.
const SIZES: [(RangeInclusive<usize>, RangeInclusive<usize>); 3] =
    [(8..=14, 4..=6), (12..=20, 5..=8), (17..=25, 7..=10)];

/// Lines this many milliseconds apart could swap on a busy machine.
const CLOSE_CALL: RangeInclusive<u128> = 8..=35;

/// Until this many milliseconds, such a gap is the wait for a frame, which is no close call.
const FIRST_FRAMES: u128 = 60;

/// How the error that a motif throws on purpose starts. Any other is an accident of the draft.
const PLANTED_ERROR: &str = "Uncaught Error: no ";

/// How many drafts may fail in a row before we conclude that none can succeed.
const MAX_DRAFTS: usize = 2_000;
const MAX_SURVEY_DRAFTS: usize = 40;

/// What kind of exercise is wanted. Whatever is `None` varies.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Request {
    pub topic: Option<Topic>,
    /// One of [`LEVELS`].
    pub level: Option<u8>,
    /// Without one, it is the browser for every topic but Node's.
    pub host: Option<Host>,
}

impl Request {
    /// Whether a generated program has this topic, and a size that suits this level.
    pub fn describes(self, program: &Program) -> bool {
        let size = self
            .level
            .and_then(|it| SIZES.get(usize::from(it).checked_sub(1)?));
        let has_hint = |topic: Topic| program.front.hints.iter().any(|it| it == topic.hint());
        self.topic.is_none_or(has_hint)
            && size.is_none_or(|it| it.0.contains(&program.code.trim().lines().count()))
    }
}

/// An exercise with one possible order, in which no two lines are alike.
#[derive(Debug, Clone, PartialEq)]
pub struct Generated {
    /// The whole program file, with hints and an explanation.
    pub source: String,
    pub program: Program,
    pub topic: Topic,
    pub level: u8,
    /// The ids of the beliefs that it was put together to bring out.
    pub catches: BTreeSet<&'static str>,
}

/// A stream of exercises, all different. The same seed and calls give the same ones.
pub struct Generator {
    seed: u64,
    rng: Rng,
    seen: HashSet<String>,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            rng: Rng::with_seed(seed),
            seen: HashSet::new(),
        }
    }

    /// The next exercise that fits `request` and is `wanted`. `None` if there seems to be none.
    pub fn next(
        &mut self,
        request: Request,
        wanted: impl Fn(&Program) -> bool + Sync,
    ) -> Option<Generated> {
        self.first_fair(MAX_DRAFTS, |rng| outline(request, rng), wanted)
    }

    /// Like [`Self::next`], starting if it can from a motif that catches this belief.
    pub fn next_catching(
        &mut self,
        belief: &str,
        request: Request,
        wanted: impl Fn(&Program) -> bool + Sync,
    ) -> Option<Generated> {
        let outline = |rng: &mut Rng| {
            aim::outline_catching(belief, request, rng).or_else(|| outline(request, rng))
        };
        self.first_fair(MAX_DRAFTS, outline, wanted)
    }

    /// The next exercise that is packed with what `survey` wants tested. It soon gives up.
    pub fn next_for(&mut self, survey: &Survey<'_>) -> Option<Generated> {
        self.first_fair(MAX_SURVEY_DRAFTS, |rng| survey.outline(rng), |_| true)
    }

    fn first_fair(
        &mut self,
        drafts: usize,
        outline: impl Fn(&mut Rng) -> Option<Outline> + Sync,
        wanted: impl Fn(&Program) -> bool + Sync,
    ) -> Option<Generated> {
        engine::on_engine_thread(|| {
            (0..drafts).find_map(|_| {
                let outline = outline(&mut self.rng)?;
                self.try_draft(&outline, &wanted)
            })
        })
    }

    fn try_draft(
        &mut self,
        outline: &Outline,
        wanted: impl Fn(&Program) -> bool,
    ) -> Option<Generated> {
        let &Outline { topic, level, .. } = outline;
        let (code_lines, printed_lines) = SIZES.get(usize::from(level).checked_sub(1)?)?;
        let draft = draft::write(outline, &mut self.rng)?;
        if !code_lines.contains(&draft.code.lines().count()) || self.seen.contains(&draft.code) {
            return None;
        }
        let name = format!("practice-{}-{}", self.seed, self.seen.len() + 1);
        let program = Program::parse(&name, &draft.source).ok()?;
        if !wanted(&program) || !is_fair(&program, &draft.chores, printed_lines) {
            return None;
        }
        self.seen.insert(draft.code);
        Some(Generated {
            source: draft.source,
            program,
            topic,
            level,
            catches: (outline.motifs.iter())
                .flat_map(|motif| motif.catches.iter().copied())
                .collect(),
        })
    }
}

fn outline(request: Request, rng: &mut Rng) -> Option<Outline> {
    // Topics with more to show come up more often.
    let topic = request
        .topic
        .or_else(|| Some(rng.choice(&*MOTIFS)?.topic))?;
    let usual_host = match topic {
        Topic::Node => Host::Node,
        _ => Host::Browser,
    };
    Some(Outline {
        topic,
        level: request.level.unwrap_or_else(|| rng.u8(LEVELS)),
        host: request.host.unwrap_or(usual_host),
        motifs: Vec::new(),
        is_complete: false,
    })
}

fn is_fair(
    program: &Program,
    top_to_bottom: &[&str],
    printed_lines: &RangeInclusive<usize>,
) -> bool {
    let options = Options::default();
    let usual = engine::run(program, &options);
    let lines = usual.texts();
    let places = lines
        .iter()
        .filter_map(|line| top_to_bottom.iter().position(|chore| chore == line));
    let is_close_call = |pair: &[engine::Line]| {
        let gap = (pair[1].time - pair[0].time).as_millis();
        CLOSE_CALL.contains(&gap) && pair[1].time.as_millis() > FIRST_FRAMES
    };
    let is_worth_asking = usual.stop.is_none()
        && usual
            .uncaught
            .iter()
            .all(|&line| lines[line].starts_with(PLANTED_ERROR))
        && printed_lines.contains(&lines.len())
        && lines.iter().collect::<HashSet<_>>().len() == lines.len()
        && !places.is_sorted()
        && !usual.lines.windows(2).any(is_close_call);
    // After a block, Chromium lets a new zero timer pass an overdue one. That is no lesson.
    let rests_on_a_quirk = || {
        let on_the_board = || engine::run(&program.clone().with_host(Host::Whiteboard), &options);
        usual.read_clock && on_the_board().texts() != lines
    };
    is_worth_asking && !rests_on_a_quirk() && {
        let orders = all_orders(program, &options, &usual, 2);
        orders.complete && orders.runs.len() == 1
    }
}
