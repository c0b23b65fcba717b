//! Code to write or to fix. `docs/writing-challenges.md` describes the file.

use crate::{CourseError, CourseFile, Fence, Page};
use grader::challenge::{Checker, Setting};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};
use serde::Deserialize;
use std::ops::Range;
use std::sync::OnceLock;

/// How the name of a challenge's file ends.
pub(crate) const ENDING: &str = ".challenge.md";

const SECTIONS: [&str; 6] = [
    "Contract",
    "Starter",
    "Hints",
    "Scenarios",
    "Solutions",
    "Wrong solutions",
];

/// A challenge. Its file is parsed when it is first needed.
#[derive(Debug)]
pub struct Challenge {
    /// The name of its file, without `.challenge.md`.
    pub id: String,
    /// The id of its lesson.
    pub lesson: String,
    pub file: CourseFile,
    brief: OnceLock<Result<Box<Brief>, CourseError>>,
}

/// What a challenge's file holds.
#[derive(Debug, Clone)]
pub struct Brief {
    pub title: String,
    /// Its place among the challenges of its lesson.
    pub order: Option<u32>,
    /// Markdown: what is asked for, and then the contract as a list.
    pub statement: String,
    pub starter: Fence,
    pub hints: Vec<String>,
    pub checker: Checker,
    pub scenarios: Fence,
    /// Markdown that holds the model solutions, to be shown once it is solved.
    pub discussion: String,
    pub solutions: Vec<Fence>,
    pub wrong_solutions: Vec<Fence>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Front {
    defines: Vec<String>,
    banned: Vec<String>,
    order: Option<u32>,
}

/// A fault in the file, with its line.
type Flaw = (usize, String);

impl Challenge {
    pub(crate) fn new(file: CourseFile, lesson: String) -> Self {
        let stem = file.stem();
        Self {
            id: stem.rsplit_once('.').map_or(&*stem, |(id, _)| id).into(),
            lesson,
            file,
            brief: OnceLock::new(),
        }
    }

    pub fn brief(&self) -> Result<&Brief, CourseError> {
        let brief = self.brief.get_or_init(|| {
            Brief::parse(self.file.text()?)
                .map(Box::new)
                .map_err(|(line, cause)| CourseError::BadChallenge {
                    path: self.file.path.clone(),
                    line,
                    cause,
                })
        });
        brief.as_deref().map_err(Clone::clone)
    }

    /// Its title, or failing that its id.
    pub fn title(&self) -> &str {
        self.brief().map_or(&self.id, |brief| &brief.title)
    }
}

impl Brief {
    fn parse(text: &str) -> Result<Self, Flaw> {
        let page = Page::new(text);
        let front: Front = page.front_as().map_err(|error| {
            (
                error.line.unwrap_or(1),
                format!("the front matter is not valid: {error}"),
            )
        })?;
        let is_name = |name: &String| {
            let is_letter = |it: char| it.is_alphanumeric() || "_$".contains(it);
            name.chars().all(is_letter) && name.starts_with(|it: char| !it.is_numeric())
        };
        if front.defines.is_empty() || !front.defines.iter().all(is_name) {
            let cause =
                "the front matter has to name what a solution defines, as in `defines: [retry]`";
            return Err((1, cause.into()));
        }
        let (title, introduction, sections) = outline(page)?;
        let fences = page.fences();
        let section = |name: &str| {
            sections
                .iter()
                .find(|it| it.0 == name)
                .map(|it| it.1.clone())
        };
        let markdown = |name| section(name).map_or("", |range| text[range].trim());
        let programs = |name| -> Vec<Fence> {
            let range = section(name).unwrap_or_default();
            let inside = fences.iter().filter(|it| range.contains(&it.range.start));
            inside.filter(|it| it.is_program()).cloned().collect()
        };
        let line = |name| section(name).map_or(1, |range| page.line_at(range.start - 1));
        let only_program = |name| match <[Fence; 1]>::try_from(programs(name)) {
            Ok([fence]) => Ok(fence),
            Err(_) => Err((
                line(name),
                format!("`## {name}` has to hold one `js` block"),
            )),
        };
        let contract = items(markdown("Contract")).into_iter().map(|item| {
            let named = item
                .split_once(": ")
                .filter(|(name, _)| !name.contains(' '));
            let cause =
                "each item of the contract starts with a name, as in `- order: Keep the order.`";
            let (name, sentence) = named.ok_or((line("Contract"), cause.to_string()))?;
            Ok((name.to_string(), sentence.to_string()))
        });
        let contract: Vec<_> = contract.collect::<Result<_, Flaw>>()?;
        let sentences: String = contract.iter().map(|(_, it)| format!("\n- {it}")).collect();
        let scenarios = only_program("Scenarios")?;
        Ok(Self {
            title,
            order: front.order,
            statement: format!("{}\n{sentences}", text[introduction].trim()),
            starter: only_program("Starter")?,
            hints: items(markdown("Hints")),
            checker: Checker {
                setting: Setting {
                    // The padding makes an error's line that of the file.
                    scenarios: "\n".repeat(scenarios.line) + &scenarios.text,
                    defines: front.defines,
                    banned: front.banned,
                },
                contract,
            },
            scenarios,
            discussion: markdown("Solutions").into(),
            solutions: programs("Solutions"),
            wrong_solutions: programs("Wrong solutions"),
        })
    }
}

/// A heading, and the bytes under it.
type Section = (String, Range<usize>);

/// The title, the bytes that follow it, and the sections.
fn outline(page: Page<'_>) -> Result<(String, Range<usize>, Vec<Section>), Flaw> {
    let headings: Vec<_> = page
        .headings()
        .filter(|it| it.0 <= HeadingLevel::H2)
        .collect();
    let mut sections: Vec<Section> = Vec::new();
    for (index, (level, name, range)) in headings.iter().enumerate() {
        let is_known = match index {
            0 => *level == HeadingLevel::H1,
            _ => SECTIONS.contains(&&**name) && sections[1..].iter().all(|it| it.0 != *name),
        };
        if !is_known {
            let cause = format!(
                "after the `# Title`, the sections are `## {}`, each once",
                SECTIONS.join("`, `## ")
            );
            return Err((page.line_at(range.start), cause));
        }
        let end = headings
            .get(index + 1)
            .map_or(page.text.len(), |next| next.2.start);
        sections.push((name.clone(), range.end..end));
    }
    if sections.is_empty() {
        return Err((1, "a challenge starts with a `# Title`".into()));
    }
    let (title, introduction) = sections.remove(0);
    Ok((title, introduction, sections))
}

/// The Markdown of each item of the lists in `markdown`, on one line.
fn items(markdown: &str) -> Vec<String> {
    let events = Parser::new(markdown).into_offset_iter();
    let items = events.filter(|(event, _)| matches!(event, Event::Start(Tag::Item)));
    let words = items.map(|(_, range)| markdown[range].split_whitespace().skip(1));
    words
        .map(|words| words.collect::<Vec<_>>().join(" "))
        .collect()
}
