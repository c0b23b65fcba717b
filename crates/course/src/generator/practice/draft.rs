//! Writes one candidate exercise, by filling the holes of a few motifs.

use super::Topic;
use super::motif::{MOTIFS, Motif};
use super::themes::{THEMES, Theme};
use fastrand::Rng;
use model::Host;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

const SLEEP: &str = "const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));";

/// Far enough apart that real runtimes always agree on their order.
const WAITS: [u32; 4] = [100, 200, 300, 500];
const RESPONSE_TIMES: [u32; 3] = [150, 250, 350];

pub struct Draft {
    pub code: String,
    /// The whole program file.
    pub source: String,
    /// The lines that the code holds as plain strings, from top to bottom.
    pub chores: Vec<&'static str>,
}

/// What to write.
pub struct Outline {
    pub topic: Topic,
    pub level: u8,
    pub host: Host,
    /// The motifs that it must hold. The hints are about the first.
    pub motifs: Vec<&'static Motif>,
    /// Whether to add no others, and to nest none.
    pub is_complete: bool,
}

/// `None` if this topic has nothing for the host, or the theme ran out of words.
pub fn write(outline: &Outline, rng: &mut Rng) -> Option<Draft> {
    let &Outline { topic, level, .. } = outline;
    let theme = rng.choice(THEMES)?;
    let mut writer = Writer::new(theme, outline, rng);
    let mut motifs = outline.motifs.clone();
    if motifs.is_empty() {
        motifs.push(writer.pick(|motif| motif.topic == topic && motif.level + 1 >= level)?);
    }
    let lead = motifs[0];
    let others = match outline.is_complete {
        true => 0,
        false => writer.rng.u8(level - 1..=level + 1),
    };
    for _ in 0..others {
        let fresh =
            |motif: &Motif| motif.nests || motifs.iter().all(|used| used.rule != motif.rule);
        motifs.push(writer.pick(fresh)?);
    }
    writer.rng.shuffle(&mut motifs);

    let mut pieces: Vec<&str> = motifs.iter().map(|motif| motif.template).collect();
    // A plain line near the end is what shows that the script does not wait.
    let last = motifs.len() - usize::from(writer.rng.u8(..4) == 0);
    pieces.insert(last, "@log");
    let first = writer.rng.usize(..last.max(1));
    let may_open = !outline.is_complete && last > 0 && writer.rng.bool();
    if may_open && (first == 0 || !pieces[first - 1].ends_with("@log")) {
        pieces.insert(first, "@log");
    }
    let pieces: Vec<String> = pieces
        .iter()
        .map(|piece| writer.fill(piece))
        .collect::<Option<_>>()?;
    let code = lay_out(&pieces);
    let source = writer.front_matter(theme, lead, &motifs) + &code + "\n";
    Some(Draft {
        code,
        source,
        chores: writer.used_chores,
    })
}

/// Sets longer pieces apart with blank lines, and defines `sleep` if it is used.
fn lay_out(pieces: &[String]) -> String {
    let mut code = pieces[0].clone();
    for pair in pieces.windows(2) {
        let apart = pair.iter().any(|piece| piece.contains('\n'));
        code.extend([if apart { "\n\n" } else { "\n" }, &pair[1]]);
    }
    if code.contains("sleep(") {
        format!("{SLEEP}\n\n{code}")
    } else {
        code
    }
}

/// `stir soup` becomes `stirSoup`.
fn camel_case(chore: &str) -> Option<String> {
    let (verb, noun) = chore.split_once(' ')?;
    Some(format!("{verb}{}{}", noun[..1].to_uppercase(), &noun[1..]))
}

struct Writer<'r> {
    rng: &'r mut Rng,
    topic: Topic,
    level: u8,
    host: Host,
    may_nest: bool,
    chores: Vec<&'static str>,
    used_chores: Vec<&'static str>,
    tasks: Vec<&'static str>,
    things: Vec<&'static str>,
    people: Vec<&'static str>,
    /// Each route's settings, and each file's code, by path.
    network: BTreeMap<String, String>,
    files: BTreeMap<String, String>,
}

impl<'r> Writer<'r> {
    fn new(theme: &Theme, outline: &Outline, rng: &'r mut Rng) -> Self {
        let [chores, tasks, things, people] =
            [theme.chores, theme.tasks, theme.things, theme.people].map(|list| {
                let mut words: Vec<_> = list.split(',').collect();
                rng.shuffle(&mut words);
                words
            });
        Self {
            rng,
            topic: outline.topic,
            level: outline.level,
            host: outline.host,
            may_nest: outline.level > 1 && !outline.is_complete,
            chores,
            used_chores: Vec::new(),
            tasks,
            things,
            people,
            network: BTreeMap::new(),
            files: BTreeMap::new(),
        }
    }

    /// A motif that needs nothing but the topic and the basics that come before it.
    fn pick(&mut self, wanted: impl Fn(&Motif) -> bool) -> Option<&'static Motif> {
        let basics = Topic::Timers..=self.topic.min(Topic::Async);
        let is_known = |topic| topic == self.topic || basics.contains(&topic);
        let suits = |motif: &&Motif| {
            is_known(motif.topic) && motif.level <= self.level && motif.runs_on(self.host)
        };
        let motifs: Vec<_> = MOTIFS
            .iter()
            .filter(suits)
            .filter(|motif| wanted(motif))
            .collect();
        self.rng.choice(motifs)
    }

    fn fill(&mut self, template: &str) -> Option<String> {
        let mut names = HashMap::new();
        let mut lines = Vec::new();
        for line in template.lines() {
            if line.trim() == "@more" && (!self.may_nest || self.rng.bool()) {
                continue;
            }
            let mut parts = line.split('@');
            let mut filled = parts.next()?.to_string();
            for part in parts {
                let length = part.find(|c: char| !c.is_ascii_lowercase() && !c.is_ascii_digit());
                let (hole, rest) = part.split_at(length.unwrap_or(part.len()));
                filled += &(self.hole(hole, &mut names)? + rest);
            }
            lines.push(filled);
        }
        Some(lines.join("\n"))
    }

    fn hole<'t>(&mut self, hole: &'t str, names: &mut HashMap<&'t str, String>) -> Option<String> {
        if let Some(name) = names.get(hole) {
            return Some(name.clone());
        }
        let name = match hole.trim_end_matches(char::is_numeric) {
            "log" => return self.fill("console.log(@text);"),
            "say" => return self.fill("() => console.log(@text)"),
            "text" => {
                self.used_chores.push(self.chores.pop()?);
                return Some(format!("\"{}\"", self.used_chores.last()?));
            }
            "more" | "nest" => {
                let nested = self.pick(|motif| motif.nests)?;
                return self.fill(nested.template);
            }
            "delay" if self.rng.bool() => return Some("0".into()),
            "delay" | "wait" => return Some(self.rng.choice(WAITS)?.to_string()),
            kind @ ("route" | "slow" | "quick" | "missing") => {
                let path = self.things.pop()?;
                let [shortest, .., longest] = RESPONSE_TIMES;
                let settings = match kind {
                    "slow" => format!("{{after: {longest}}}"),
                    "quick" => format!("{{after: {shortest}}}"),
                    "missing" => format!("{{after: {shortest}, status: 404}}"),
                    _ => format!("{{after: {}}}", self.rng.choice(RESPONSE_TIMES)?),
                };
                self.network.insert(format!("/{path}"), settings);
                path.into()
            }
            "file" => {
                let path = format!("{}.js", self.things.pop()?);
                let code = self.fill("@log")?;
                self.files.insert(path.clone(), code);
                path
            }
            "number" => self.rng.u8(2..10).to_string(),
            "chore" => camel_case(self.chores.last()?)?,
            "task" => self.tasks.pop()?.into(),
            "thing" => self.things.pop()?.into(),
            // People may come up again in another piece.
            "who" => {
                self.people.rotate_left(1);
                self.people[0].into()
            }
            _ => return None,
        };
        names.insert(hole, name.clone());
        Some(name)
    }

    fn front_matter(&self, theme: &Theme, lead: &Motif, motifs: &[&Motif]) -> String {
        let quoted = |text: &str| serde_json::Value::from(text);
        let mut rules: Vec<&str> = Vec::new();
        for motif in motifs {
            if !rules.contains(&motif.rule) {
                rules.push(motif.rule);
            }
        }
        let mut text = format!(
            "/*---\ntitle: {}\nhost: {}\n",
            theme.title,
            model::host_name(self.host)
        );
        if !self.files.is_empty() {
            text += "module: true\n";
        }
        for (heading, entries) in [("network", &self.network), ("files", &self.files)] {
            if !entries.is_empty() {
                let _ = writeln!(text, "{heading}:");
            }
            for (path, value) in entries {
                let _ = writeln!(text, "  {path}: {value}");
            }
        }
        let (question, rule) = (quoted(self.topic.hint()), quoted(lead.rule));
        text + &format!(
            "hints:\n  - {question}\n  - {rule}\nexplanation: {}\n---*/\n",
            quoted(&rules.join(" "))
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_motif_knows_how_many_lines_it_prints() {
        let miscounted = |motif: &'static Motif| {
            let outline = Outline {
                topic: motif.topic,
                level: motif.level,
                host: motif.usual_host(),
                motifs: vec![motif],
                is_complete: true,
            };
            let draft = write(&outline, &mut Rng::with_seed(1)).unwrap();
            let program = model::Program::parse("motif", &draft.source).unwrap();
            // One of the lines is the plain one that every draft gets.
            let printed = engine::run(&program, &Default::default()).lines.len() - 1;
            (printed != motif.size.1).then(|| format!("prints={printed}: {}", motif.rule))
        };
        let faults: Vec<_> = MOTIFS.iter().filter_map(miscounted).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
