//! The Markdown of a lesson, taken apart.

use model::yaml::{self, YamlError};
use model::{Program, ProgramError};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::ops::Range;

/// The text of a lesson, or of the index or glossary.
#[derive(Debug, Clone, Copy)]
pub struct Page<'a> {
    pub text: &'a str,
    /// Where the Markdown starts, after any front matter.
    body: usize,
}

/// What a lesson says about itself.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LessonFront {
    pub minutes: Option<u32>,
    pub core: bool,
}

/// A piece of a page. In order, the parts make up all of it.
#[derive(Debug, Clone, PartialEq)]
pub enum Part<'a> {
    /// Markdown to read.
    Prose(&'a str),
    /// A program to predict, and the Markdown of the answer that is quoted after it, if any.
    Question { program: Fence, answer: &'a str },
    /// Markdown that is folded away under a summary.
    Fold { summary: &'a str, body: &'a str },
    /// The closing section, which links the exercises.
    Exercises(&'a str),
}

/// A fenced block of code or output.
#[derive(Debug, Clone, PartialEq)]
pub struct Fence {
    /// The words after the opening backticks.
    pub info: String,
    pub text: String,
    /// The line of the opening backticks.
    pub line: usize,
    /// Its bytes in the page, backticks included.
    pub range: Range<usize>,
}

impl Fence {
    fn word(&self, index: usize) -> Option<&str> {
        self.info.split_whitespace().nth(index)
    }

    pub fn is_program(&self) -> bool {
        matches!(self.word(0), Some("js" | "javascript"))
    }

    pub fn is_question(&self) -> bool {
        self.is_program() && self.word(1) == Some("predict")
    }

    /// Whether it quotes what the program before it prints.
    pub fn is_output(&self) -> bool {
        self.word(0) == Some("text") && self.word(1) == Some("output")
    }

    /// Whether each line of the quoted output starts with its time.
    pub fn has_times(&self) -> bool {
        self.is_output() && self.word(2) == Some("times")
    }

    /// The `PATH#REGION` that it quotes.
    pub fn excerpt_source(&self) -> Option<&str> {
        self.word(1)?.strip_prefix("from=")
    }

    /// Its text as a program, with errors located in the page.
    pub fn program(&self, name: &str) -> Result<Program, ProgramError> {
        let program = Program::parse(name, &("\n".repeat(self.line) + &self.text))?;
        // The usual host is part of the format, and so no assumption.
        let host = program.host;
        Ok(program.with_host(host))
    }
}

impl<'a> Page<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lines = text.split_inclusive('\n');
        let mut end = 0;
        let mut is_rule = |line: &str| {
            end += line.len();
            line.trim_end() == "---"
        };
        let has_front = lines.next().is_some_and(&mut is_rule) && lines.any(is_rule);
        let body = if has_front { end } else { 0 };
        Self { text, body }
    }

    pub fn front(&self) -> Result<LessonFront, YamlError> {
        self.front_as()
    }

    pub(crate) fn front_as<T: DeserializeOwned + Default>(&self) -> Result<T, YamlError> {
        let fields = self.text[..self.body].trim_end().trim_end_matches('-');
        Ok(yaml::parse::<Option<_>>(fields)?.unwrap_or_default())
    }

    /// The Markdown, without the front matter.
    pub fn markdown(&self) -> &'a str {
        &self.text[self.body..]
    }

    /// The first `#` heading, as plain text.
    pub fn title(&self) -> Option<String> {
        // The parser goes through all that it is given, and nearly every page opens with its title.
        let opening = self
            .markdown()
            .trim_start()
            .lines()
            .next()
            .filter(|it| it.starts_with("# "));
        let page = opening.map_or(*self, Page::new);
        let title = page.headings().find(|one| one.0 == HeadingLevel::H1);
        title.map(|(_, text, _)| text)
    }

    /// The prose under `## The rule`, up to the next heading or fold.
    pub fn rule(&self) -> Option<String> {
        let start = self.section("The rule")?.end;
        let next = self.blocks().find(|(event, range)| {
            let ends = matches!(event, Event::Start(Tag::Heading { .. } | Tag::HtmlBlock));
            ends && range.start >= start
        });
        let end = next.map_or(self.text.len(), |(_, range)| range.start);
        Some(self.text[start..end].trim().to_string())
    }

    /// Where the `##` heading with this text is.
    pub fn section(&self, name: &str) -> Option<Range<usize>> {
        let mut headings = self.headings();
        let found = headings.find(|(level, text, _)| *level == HeadingLevel::H2 && text == name);
        found.map(|(_, _, range)| range)
    }

    pub fn parts(&self) -> Vec<Part<'a>> {
        let fences = self.fences();
        let exercises = self.section("Exercises");
        let end = exercises.map_or(self.text.len(), |heading| heading.start);
        let mut parts = Vec::new();
        let mut taken = self.body;
        for (_, block) in self.blocks() {
            if !(taken..end).contains(&block.start) {
                continue;
            }
            let next_fence = fences.partition_point(|fence| fence.range.start < block.start);
            let found = match &fences[next_fence..] {
                [fence, rest @ ..] if fence.range == block && fence.is_question() => {
                    let end = self.answer_end(block.end, rest.first());
                    let (program, answer) = (fence.clone(), &self.text[block.end..end]);
                    Some((Part::Question { program, answer }, end))
                }
                _ => self.fold(block.start),
            };
            if let Some((part, part_end)) = found {
                parts.extend([Part::Prose(&self.text[taken..block.start]), part]);
                taken = part_end;
            }
        }
        let (prose, exercises) = self.text[taken..].split_at(end.saturating_sub(taken));
        parts.extend([Part::Prose(prose), Part::Exercises(exercises)]);
        let is_blank = |part: &Part<'_>| matches!(part, Part::Prose(text) | Part::Exercises(text) if text.trim().is_empty());
        parts.retain(|part| !is_blank(part));
        parts
    }

    /// The end of the answer that starts at `start`, folded or bare. `start` if there is none.
    fn answer_end(&self, start: usize, next: Option<&Fence>) -> usize {
        let Some(output) = next.filter(|fence| fence.is_output()) else {
            return start;
        };
        match self.fold(start) {
            Some((_, end)) if output.range.end <= end => end,
            _ if self.text[start..output.range.start].trim().is_empty() => output.range.end,
            _ => start,
        }
    }

    /// The `<details>` element that starts at this byte, and where it ends.
    fn fold(&self, start: usize) -> Option<(Part<'a>, usize)> {
        let rest = self.text[start..].trim_start().strip_prefix("<details>")?;
        let rest = rest.trim_start().strip_prefix("<summary>")?;
        let (summary, rest) = rest.split_once("</summary>")?;
        let (body, rest) = rest.split_once("</details>")?;
        let body = body.trim_matches('\n');
        Some((Part::Fold { summary, body }, self.text.len() - rest.len()))
    }

    /// Every fence, folded away or not.
    pub fn fences(&self) -> Vec<Fence> {
        let mut fences = Vec::new();
        let mut events = self.events();
        while let Some((event, range)) = events.next() {
            if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
                fences.push(Fence {
                    info: info.into_string(),
                    text: text_until(&mut events, TagEnd::CodeBlock),
                    line: self.line_at(range.start),
                    range,
                });
            }
        }
        fences
    }

    /// Where each link points, and the byte at which it starts.
    pub fn links(&self) -> impl Iterator<Item = (String, usize)> {
        self.events().filter_map(|(event, range)| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some((dest_url.into_string(), range.start))
            }
            _ => None,
        })
    }

    /// Each heading's level, plain text and bytes.
    pub fn headings(&self) -> impl Iterator<Item = (HeadingLevel, String, Range<usize>)> {
        let mut events = self.events();
        std::iter::from_fn(move || {
            let (level, range) = events.find_map(|(event, range)| match event {
                Event::Start(Tag::Heading { level, .. }) => Some((level, range)),
                _ => None,
            })?;
            Some((
                level,
                text_until(&mut events, TagEnd::Heading(level)),
                range,
            ))
        })
    }

    /// The line, counted from 1, that holds this byte.
    pub fn line_at(&self, byte: usize) -> usize {
        self.text[..byte].matches('\n').count() + 1
    }

    /// The event that opens each outermost block.
    fn blocks(&self) -> impl Iterator<Item = (Event<'a>, Range<usize>)> {
        let mut covered = 0;
        self.events().filter(move |(event, range)| {
            let is_outermost = matches!(event, Event::Start(_)) && range.start >= covered;
            if is_outermost {
                covered = range.end;
            }
            is_outermost
        })
    }

    fn events(&self) -> impl Iterator<Item = (Event<'a>, Range<usize>)> + use<'a> {
        let body = self.body;
        let events = Parser::new_ext(self.markdown(), Options::ENABLE_TABLES).into_offset_iter();
        events.map(move |(event, range)| (event, body + range.start..body + range.end))
    }
}

fn text_until<'a>(
    events: &mut impl Iterator<Item = (Event<'a>, Range<usize>)>,
    end: TagEnd,
) -> String {
    let inside = events.take_while(|(event, _)| *event != Event::End(end));
    let texts = inside.filter_map(|(event, _)| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        _ => None,
    });
    texts.collect()
}
