//! Says why a prediction goes wrong where it does.
//!
//! An explanation quotes only what the learner typed and what is in the source. What does
//! print next is known by its line, so the rest stays to be worked out. It names only what
//! the program itself uses, so it has no term that the learner is yet to meet.
//!
//! | The typed line | Module |
//! | --- | --- |
//! | is printed later, by another task or microtask | `order`, with `rules` and `microtasks` for the loop's choice, and `appearances` |
//! | is printed later, by the same one | `same_job` |
//! | follows one that was left out | `omission`, with `reports` |
//! | has a wrong value in it | `value`, with `origin`, `writes`, `results` and `dead_ends` |
//! | is in code that never runs | `unreached`, with `uncalled` and `catches` |
//!
//! They read the run through `timeline`, `calls` and `names`, and the source through `outline`.

mod appearances;
mod calls;
mod catches;
mod dead_ends;
mod microtasks;
mod names;
mod omission;
mod order;
mod origin;
mod outline;
mod picture;
mod race;
mod reports;
mod results;
mod rules;
mod same_job;
mod timeline;
mod uncalled;
mod unreached;
mod value;
mod writes;

pub use picture::{Card, Picture, Place};
pub(crate) use race::race;

use crate::Prediction;
use crate::key::visible;
use crate::reading::{LineId, Meaning};
use model::words::{capitalised, code};
use model::{Detail, Program, Run};
use outline::{Outline, PartKind, Piece, fill, fixed_length};
use oxc_span::Span;
use std::cmp::Reverse;
use std::sync::Arc;
use timeline::Timeline;

/// Comparing more of two lines than this is slow, and finds no nearer one.
const MAX_COMPARED: usize = 60;

/// The most lines of the program that are shown again with an explanation.
const MAX_CITED: usize = 4;

/// Following the calls and variables of a longer run would keep the learner waiting.
const MAX_STEPS_TO_FOLLOW: u64 = 1_000_000;

#[derive(Default)]
pub(crate) struct Explanation {
    pub text: String,
    pub picture: Option<Picture>,
}

impl From<String> for Explanation {
    fn from(text: String) -> Self {
        Self {
            text,
            picture: None,
        }
    }
}

/// A line of the program, as the question shows it.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct SourceLine {
    pub number: usize,
    pub code: String,
}

impl Explanation {
    /// The first few lines of `program` that the text mentions, in the order of the source.
    pub fn cited(&self, program: &Program) -> Vec<SourceLine> {
        let prose = self.text.split('`').step_by(2);
        let mut numbers: Vec<usize> = Vec::new();
        for mention in prose.flat_map(|text| text.split("ine ").skip(1)) {
            let digits = mention.split(|sign: char| !sign.is_ascii_digit()).next();
            let number = digits.and_then(|digits| digits.parse().ok());
            numbers.extend(number.filter(|number| !numbers.contains(number)));
        }
        numbers.truncate(MAX_CITED);
        if numbers.is_empty() {
            return Vec::new();
        }
        let code = program.question_code();
        let lines = (1..)
            .zip(code.lines())
            .filter(|(number, _)| numbers.contains(number));
        lines
            .map(|(number, code)| SourceLine {
                number,
                code: code.trim().into(),
            })
            .collect()
    }

    fn after(self, opening: String) -> Self {
        Self {
            text: sentences([Some(opening), Some(self.text)]),
            ..self
        }
    }
}

/// A wrong prediction, beside the nearest right order.
pub(crate) struct Mistake<'a> {
    pub program: &'a Program,
    pub prediction: &'a Prediction,
    /// The index of the first difference.
    pub place: usize,
    /// The right order.
    pub run: &'a Run,
    /// The ids of its lines, blank ones aside.
    pub printed: &'a [LineId],
    /// Replays it with a trace.
    pub traced: &'a (dyn Fn(Detail) -> Arc<Run> + Sync),
}

impl Mistake<'_> {
    pub fn explain(&self) -> Explanation {
        let outline = Outline::new(self.program);
        let Some(entry) = self.prediction.entries.get(self.place) else {
            return self.too_short(&outline);
        };
        let known = self.prediction.reader.known.texts();
        let typed = entry.typed.trim();
        match entry.meaning {
            Meaning::Line(line) => self.misplaced(&outline, typed, line),
            Meaning::Either(one, other) => format!(
                "{} could mean {} or {}, and the program prints both. Type it as it is printed.",
                code(typed),
                code(&known[one]),
                code(&known[other]),
            )
            .into(),
            Meaning::Unknown => self.never_printed(&outline, typed),
        }
    }

    /// The index in the run of the line at `place` among those that are not blank.
    fn index_of(&self, place: usize) -> Option<usize> {
        visible(self.run).nth(place).map(|(index, _)| index)
    }

    fn with_trace<T>(
        &self,
        outline: &Outline,
        explain: impl FnOnce(&Timeline) -> Option<T>,
    ) -> Option<T> {
        let is_light = self.run.steps <= MAX_STEPS_TO_FOLLOW;
        let run = (self.traced)(if is_light { Detail::Full } else { Detail::Jobs });
        explain(&Timeline::new(self.program, outline, &run)?)
    }

    fn too_short(&self, outline: &Outline) -> Explanation {
        if self.place == 0 {
            return String::from("The prediction is empty, but the program does print something.")
                .into();
        }
        self.left_out(outline, None)
            .after("That is right so far, but there is more to print.".into())
    }

    /// `typed_next` is the place in the run of the line that the learner wrote instead.
    fn left_out(&self, outline: &Outline, typed_next: Option<usize>) -> Explanation {
        let next = typed_next.and_then(|place| self.index_of(place));
        let explain = |timeline: &Timeline| {
            omission::why_it_prints(timeline, self.index_of(self.place)?, next)
        };
        self.with_trace(outline, explain).unwrap_or_default().into()
    }

    fn misplaced(&self, outline: &Outline, typed: &str, line: LineId) -> Explanation {
        let after = &self.printed[self.place..];
        let Some(distance) = after.iter().position(|&other| other == line) else {
            return self.once_too_often(outline, typed, line);
        };
        let rest = &self.prediction.entries[self.place..];
        let compare_counts = |line: LineId| {
            let typed = rest.iter().filter(|it| it.meaning.line() == Some(line));
            typed
                .count()
                .cmp(&after.iter().filter(|&&it| it == line).count())
        };
        let is_left_out = compare_counts(after[0]).is_lt();
        let in_its_place =
            |timeline: &Timeline| value::why_not(timeline, self.index_of(self.place)?, typed);
        if is_left_out
            && compare_counts(line).is_gt()
            && let Some(cause) = self.with_trace(outline, in_its_place)
        {
            return cause.into();
        }
        let skipped = |timeline: &Timeline| {
            let print = |place| timeline.print(self.index_of(place)?);
            let (source, _) = timeline.source_of(self.index_of(self.place + distance)?)?;
            let since = self.place.checked_sub(1).and_then(print).unwrap_or(0);
            unreached::why_not_this_time(timeline, source, since, print(self.place)?)
        };
        if compare_counts(line).is_gt()
            && let Some(cause) = self.with_trace(outline, skipped)
        {
            return Explanation::from(cause).after(format!("{} is not printed here.", code(typed)));
        }
        if is_left_out
            && rest.len() < after.len()
            && rest.iter().all(|it| it.meaning.line().is_some())
        {
            return self
                .left_out(outline, Some(self.place + distance))
                .after(format!("A line is missing before {}.", code(typed)));
        }
        let lines = self
            .index_of(self.place + distance)
            .zip(self.index_of(self.place));
        let why_later = |timeline: &Timeline| order::why_later(timeline, lines?.0, lines?.1, typed);
        self.with_trace(outline, why_later)
            .unwrap_or_else(|| String::from("Another line is printed before it.").into())
            .after(format!("{} comes later.", code(typed)))
    }

    fn once_too_often(&self, outline: &Outline, typed: &str, line: LineId) -> Explanation {
        let times = match self.printed.iter().filter(|&&other| other == line).count() {
            0 => {
                return format!(
                    "{} is printed only when the order is different before this point.",
                    code(typed)
                )
                .into();
            }
            1 => "once".into(),
            2 => "twice".into(),
            times => format!("{times} times"),
        };
        let opening = format!(
            "{} prints {} only {times}.",
            self.which_order(),
            code(typed)
        );
        let ended = (self.place == self.printed.len())
            .then(|| "By this point it has nothing more to print.".to_string());
        let cause = self.with_trace(outline, |timeline| {
            self.wrong_value(timeline, typed)
                .or_else(|| match self.sources_of(outline, typed).first() {
                    Some(&(print, _)) => unreached::why_not_again(timeline, print),
                    None => unreached::required_twice(timeline),
                })
                .or_else(|| {
                    let place = self.printed.iter().position(|&other| other == line)?;
                    unreached::called_once(timeline, timeline.print(self.index_of(place)?)?)
                })
        });
        sentences([Some(opening), cause.or(ended)]).into()
    }

    fn never_printed(&self, outline: &Outline, typed: &str) -> Explanation {
        let opening = format!("{} never prints {}.", self.which_order(), code(typed));
        let cause = self.with_trace(outline, |timeline| {
            let sources = self.sources_of(outline, typed);
            let silent = sources
                .first()
                .filter(|source| timeline.prints_from(source.0, source.1).next().is_none());
            if let Some(&(print, _)) = silent {
                return Some(unreached::why_never(timeline, print));
            }
            unreached::why_not_this_text(timeline, typed)
                .or_else(|| unreached::why_not_reported(timeline, typed))
                // A line that has the very shape of one of the program's is not misspelt.
                .or_else(|| {
                    sources
                        .is_empty()
                        .then(|| self.misspelling(timeline, typed))?
                })
                .or_else(|| catches::why_not_caught(timeline, typed, self.index_of(self.place)?))
                .or_else(|| self.wrong_value(timeline, typed))
                .or_else(|| unreached::why_not_again(timeline, sources.first()?.0))
                .or_else(|| unreached::why_not_the_only_silent_line(timeline, typed))
                .or_else(|| dead_ends::settled_too_late(timeline, typed))
        });
        let nothing = || {
            self.printed
                .is_empty()
                .then(|| "It prints nothing at all.".into())
        };
        sentences([Some(opening), cause.or_else(nothing)]).into()
    }

    /// The calls of `console.log` whose own words are in `typed`, the best match first.
    fn sources_of<'o>(&self, outline: &'o Outline, typed: &str) -> Vec<(Span, &'o [Piece])> {
        let mut sources =
            Vec::from_iter(outline.parts.iter().filter_map(|part| match &part.kind {
                PartKind::Print(pieces)
                    if fixed_length(pieces) > 0 && fill(pieces, typed).is_some() =>
                {
                    Some((part.span, &pieces[..]))
                }
                _ => None,
            }));
        sources.sort_by_key(|(_, pieces)| Reverse(fixed_length(pieces)));
        sources
    }

    /// Explains the next line that has the shape of `typed`, with another value in it.
    fn wrong_value(&self, timeline: &Timeline, typed: &str) -> Option<String> {
        let next = self.index_of(self.place)?;
        let from_source = |&(print, pieces): &(Span, &[Piece])| {
            timeline
                .prints_from(print, pieces)
                .find(|&index| index >= next)
        };
        let index = self
            .sources_of(timeline.outline, typed)
            .first()
            .and_then(from_source);
        let words = sorted_words(typed);
        let is_shuffled = |&index: &usize| words == sorted_words(&self.run.lines[index].text);
        let index = index
            .or_else(|| {
                (next..self.run.lines.len())
                    .find(is_shuffled)
                    .filter(|&it| self.run.lines[it].text != typed)
            })
            .unwrap_or(next);
        value::dead_end(timeline, index, typed)
            .or_else(|| value::read_too_late(timeline, index, next, typed))
            .or_else(|| {
                let is_early = (timeline.printer(index) != timeline.printer(next))
                    .then(|| "Besides, a line from other code is printed first.".into());
                Some(sentences([
                    Some(value::why_not(timeline, index, typed)?),
                    is_early,
                ]))
            })
    }

    /// Quotes a line that is nearly what was typed, unless that would give a value away.
    fn misspelling(&self, timeline: &Timeline, typed: &str) -> Option<String> {
        let letters = |text: &str| {
            let letters = text
                .chars()
                .filter(|letter| letter.is_alphanumeric() || *letter == '-');
            String::from_iter(letters.take(MAX_COMPARED)).to_lowercase()
        };
        let typed = letters(typed);
        let rated = visible(self.run)
            .enumerate()
            .filter_map(|(place, (index, text))| {
                let likeness =
                    (100.0 * strsim::normalized_levenshtein(&typed, &letters(text))) as usize;
                (likeness > 50).then_some((
                    likeness,
                    Reverse(place.abs_diff(self.place)),
                    index,
                    text,
                ))
            });
        let (likeness, _, index, text) = rated.max()?;
        let is_written_out = matches!(timeline.source_of(index), Some((_, [Piece::Fixed(_)])));
        let wording = |text: &str| text.replace(|sign: char| sign.is_ascii_digit(), "");
        // A line that differs only in a number is another line, not a misspelling.
        if likeness < 100 && is_written_out && wording(&typed) == wording(&letters(text)) {
            return Some("No `console.log` has that text.".into());
        }
        (likeness == 100 || is_written_out || timeline.report(index).is_some())
            .then(|| format!("The nearest line that it does print is {}.", code(text)))
    }

    /// Where there are races, we know the lines of only some orders.
    fn which_order(&self) -> &'static str {
        match self.run.choices.iter().any(|choice| choice.taken > 0) {
            _ if self.run.choices.is_empty() => "The program",
            false if self.run.choices.iter().all(|it| it.browser().is_some()) => {
                "In Chromium, the program"
            }
            false => "On a typical run, the program",
            true => "In the right order that is nearest to yours, the program",
        }
    }
}

/// Joins the sentences that there are, each starting with a capital.
fn sentences(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    let sentences = sentences.into_iter().flatten().filter(|it| !it.is_empty());
    Vec::from_iter(sentences.map(|it| capitalised(&it))).join(" ")
}

/// "line 3", for the subject of a sentence.
fn line_name(line: Option<u32>) -> String {
    line.map_or("other code".into(), |line| format!("line {line}"))
}

fn sorted_words(text: &str) -> Vec<&str> {
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.sort_unstable();
    words
}
