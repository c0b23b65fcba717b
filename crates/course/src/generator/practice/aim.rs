//! Chooses the motifs of an exercise that is meant to bring out false beliefs.

use super::draft::Outline;
use super::motif::{MOTIFS, Motif};
use super::{LEVELS, Request, SIZES, Topic};
use fastrand::Rng;
use model::Host;

/// What an exercise should find out about one learner. Beliefs go by their ids.
pub struct Survey<'a> {
    /// The topics that it may draw on.
    pub topics: &'a [Topic],
    pub level: u8,
    /// A belief that it must test, whatever topic that takes.
    pub target: Option<&'a str>,
    /// How much is gained by testing a belief.
    pub worth: &'a (dyn Fn(&str) -> f64 + Sync),
}

impl Survey<'_> {
    /// Takes the motif that adds the most worth for the room that it takes, until the exercise is full.
    pub(super) fn outline(&self, rng: &mut Rng) -> Option<Outline> {
        let lead = self
            .target
            .and_then(|it| rng.choice(catching(it, Request::default())));
        let level = lead.map_or(self.level, |lead| lead.level.max(self.level));
        let (code_lines, printed_lines) = SIZES.get(usize::from(level).checked_sub(1)?)?;
        let mut motifs = Vec::from_iter(lead);
        loop {
            let (code, printed) = size_with_plain_line(&motifs);
            let is_open = |motif: &&'static Motif| {
                let (more_code, more_printed) = motif.size;
                self.topics.contains(&motif.topic)
                    && motif.level <= level
                    && host_for(motifs.iter().chain([motif])).is_some()
                    && motifs.iter().all(|used| used.rule != motif.rule)
                    && code + more_code < *code_lines.end()
                    && printed + more_printed <= *printed_lines.end()
            };
            let promise = |motif: &'static Motif| {
                let is_new = |id: &&&str| motifs.iter().all(|used| !used.catches.contains(id));
                let new = motif.catches.iter().filter(is_new);
                let worth: f64 = new.map(|id| (self.worth)(id)).sum();
                // Chance keeps two exercises for the same learner from being alike.
                let luck = 0.75 + rng.f64() / 2.0;
                let (code, printed) = motif.size;
                let room = (code + 1) as f64 / *code_lines.end() as f64
                    + printed as f64 / *printed_lines.end() as f64;
                (luck * (worth + 0.001) / room, motif)
            };
            let open = MOTIFS.iter().filter(is_open).map(promise);
            match open.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, motif)) => motifs.push(motif),
                None => break,
            }
        }
        Some(Outline {
            topic: motifs.first()?.topic,
            level,
            host: host_for(motifs.iter())?,
            motifs,
            is_complete: true,
        })
    }
}

/// The browser if they all run there, or else Node.
fn host_for<'m>(motifs: impl Iterator<Item = &'m &'static Motif> + Clone) -> Option<Host> {
    let suits = |&host: &Host| motifs.clone().all(|motif| motif.runs_on(host));
    [Host::Browser, Host::Node].into_iter().find(suits)
}

/// An outline that starts from a motif which catches `belief`. `None` if none fits `request`.
pub(super) fn outline_catching(belief: &str, request: Request, rng: &mut Rng) -> Option<Outline> {
    let lead = rng.choice(catching(belief, request))?;
    Some(Outline {
        topic: lead.topic,
        level: (request.level).unwrap_or_else(|| rng.u8(lead.level..=*LEVELS.end())),
        host: request.host.unwrap_or(lead.usual_host()),
        motifs: vec![lead],
        is_complete: false,
    })
}

fn catching(belief: &str, request: Request) -> Vec<&'static Motif> {
    let fits = |motif: &&Motif| {
        motif.catches.contains(&belief)
            && request.topic.is_none_or(|topic| topic == motif.topic)
            && request.level.is_none_or(|level| level >= motif.level)
            && request.host.is_none_or(|host| motif.runs_on(host))
    };
    MOTIFS.iter().filter(fits).collect()
}

/// The lines of code and of output, with the blank lines and the plain line that a draft adds.
fn size_with_plain_line(motifs: &[&Motif]) -> (usize, usize) {
    let defines_sleep = motifs.iter().any(|it| it.template.contains("sleep("));
    let start = (1 + 2 * usize::from(defines_sleep), 1);
    let sizes = motifs.iter().map(|motif| motif.size);
    sizes.fold(start, |sum, size| (sum.0 + size.0 + 1, sum.1 + size.1))
}
