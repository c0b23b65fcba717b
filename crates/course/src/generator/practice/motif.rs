//! Reads `motifs.txt`, which describes its own format.

use super::Topic;
use model::Host;
use std::sync::LazyLock;

pub static MOTIFS: LazyLock<Vec<Motif>> = LazyLock::new(|| {
    let sections = include_str!("motifs.txt").split("\n== ").skip(1);
    sections
        .map(|section| Motif::parse(section).expect("the tests read every motif"))
        .collect()
});

/// A few lines of code with holes, which show one rule.
pub struct Motif {
    pub topic: Topic,
    pub level: u8,
    /// Empty if it suits every host.
    hosts: Vec<Host>,
    pub nests: bool,
    /// The ids of the beliefs whose holders get it wrong.
    pub catches: Vec<&'static str>,
    pub rule: &'static str,
    pub template: &'static str,
    /// How many lines it has without a nested piece, and how many it prints.
    pub size: (usize, usize),
}

impl Motif {
    pub fn runs_on(&self, host: Host) -> bool {
        self.hosts.is_empty() || self.hosts.contains(&host)
    }

    /// The browser, unless it cannot run there.
    pub fn usual_host(&self) -> Host {
        match self.runs_on(Host::Browser) {
            true => Host::Browser,
            false => self.hosts[0],
        }
    }

    fn parse(section: &'static str) -> Option<Self> {
        let (heading, template) = section.split_once('\n')?;
        let (catches, template) = match template.strip_prefix("catches ") {
            Some(rest) => rest.split_once('\n')?,
            None => ("", template),
        };
        let (tags, rule) = heading.split_once(": ")?;
        let tags: Vec<&str> = tags.split(' ').collect();
        let template = template.trim_end();
        let lines = template.lines().filter(|it| it.trim() != "@more");
        let prints = ["@log", "@say", "@nest", "@file", "console.log"];
        let printed = prints.iter().map(|it| template.matches(it).count());
        let stated = |tag: &&str| tag.strip_prefix("prints=")?.parse().ok();
        let printed = tags.iter().find_map(stated).unwrap_or(printed.sum());
        Some(Self {
            topic: tags.first()?.parse().ok()?,
            level: tags.get(1)?.parse().ok()?,
            hosts: tags
                .iter()
                .filter_map(|tag| model::parse_host(tag).ok())
                .collect(),
            nests: tags.contains(&"nests"),
            catches: catches.split_whitespace().collect(),
            rule,
            template,
            size: (lines.count(), printed),
        })
    }
}
