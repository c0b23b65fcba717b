//! The lines that a program can print, and which of them a typed line means.

use super::slips::Speller;
use super::template::{Template, Templates};
use super::tokens::{Level, tokens};
use std::collections::HashMap;
use std::sync::OnceLock;

/// Names one of the different lines that a program can print.
pub(crate) type LineId = usize;

/// What a typed line stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Line(LineId),
    /// It would take forgiveness to match, and that leads to both of these.
    Either(LineId, LineId),
    Unknown,
}

impl Meaning {
    pub fn line(self) -> Option<LineId> {
        match self {
            Self::Line(line) => Some(line),
            _ => None,
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Line(one), Self::Line(two)) if one != two => {
                Self::Either(one.min(two), one.max(two))
            }
            (Self::Unknown, _) | (Self::Line(_), Self::Either(..)) => other,
            _ => self,
        }
    }
}

type Index = HashMap<String, Meaning>;

/// The indexes for forgiveness are built on first use: most answers need none.
#[derive(Default)]
pub(crate) struct Vocabulary {
    /// The text of each line. For one that varies, this is one example.
    texts: Vec<String>,
    exact: HashMap<String, LineId>,
    templates: Templates,
    code: String,
    levels: [OnceLock<Index>; Level::ALL.len()],
    error_names: OnceLock<Index>,
    speller: OnceLock<Speller>,
}

impl Vocabulary {
    /// Gives each of `lines` its id. Lines with the same template share one.
    pub fn new<'a>(
        lines: impl Iterator<Item = (&'a str, Option<&'a Template>)>,
        code: &str,
    ) -> (Self, Vec<LineId>) {
        let mut known = Self {
            code: code.into(),
            ..Self::default()
        };
        let mut templates = HashMap::new();
        let mut ids = Vec::new();
        for (text, template) in lines {
            let next = known.texts.len();
            let id = *match template {
                Some(template) => templates.entry(template.clone()).or_insert(next),
                None => known.exact.entry(text.into()).or_insert(next),
            };
            if id == next {
                known.texts.push(text.into());
            }
            ids.push(id);
        }
        known.templates = Templates::new(templates);
        (known, ids)
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// The id of a line that some run has printed.
    pub fn printed(&self, text: &str) -> Option<LineId> {
        let varying = || self.templates.find(text).map(|(line, _)| line);
        self.exact.get(text).copied().or_else(varying)
    }

    /// Whether a line holds `word`, or a string in the code that a learner may expect starts with it.
    pub fn may_print(&self, word: &str) -> bool {
        let holds = |text: &String| tokens(text).iter().any(|it| it.eq_ignore_ascii_case(word));
        let code = self.code.to_lowercase();
        let opens = |mark: char| code.contains(&format!("{mark}{word}"));
        self.texts.iter().any(holds) || ['\'', '"', '`'].into_iter().any(opens)
    }

    /// Whether `line` has a varying part, and `typed` agrees with the rest of it.
    pub fn fits_varying(&self, line: LineId, typed: &str) -> bool {
        self.templates
            .of(line)
            .is_some_and(|template| template.fits(typed))
    }

    /// What `typed` means, and how much of it had to be explained away or could not be.
    pub fn look_up(&self, typed: &str) -> (Meaning, usize) {
        if let Some(&line) = self.exact.get(typed) {
            return (Meaning::Line(line), 0);
        }
        let by_level = Level::ALL.into_iter().find_map(|level| {
            let index = self.index(level);
            index.get(&level.form(typed)).copied()
        });
        let forgiven = by_level.or_else(|| {
            let form = Level::Punctuation.form(typed);
            let by_name = self.error_names().get(&form).copied();
            by_name.or_else(|| self.by_slip(&form))
        });
        if let Some(meaning @ Meaning::Line(_)) = forgiven {
            return (meaning, 0);
        }
        match (forgiven, self.templates.find(typed)) {
            (None, Some((line, absorbed))) => (Meaning::Line(line), absorbed),
            _ => (
                forgiven.unwrap_or(Meaning::Unknown),
                2 * tokens(typed).len().max(1),
            ),
        }
    }

    fn fixed_lines(&self) -> impl Iterator<Item = (&str, LineId)> {
        let lines = self.texts.iter().map(String::as_str).zip(0..);
        lines.filter(|(text, line)| self.exact.get(*text) == Some(line))
    }

    fn index(&self, level: Level) -> &Index {
        self.levels[level as usize].get_or_init(|| {
            index_of(
                self.fixed_lines()
                    .map(|(text, line)| (level.form(text), line)),
            )
        })
    }

    fn error_names(&self) -> &Index {
        self.error_names.get_or_init(|| {
            index_of(self.texts.iter().zip(0..).flat_map(|(text, line)| {
                let names = short_for_error(text).into_iter();
                names.map(move |name| (Level::Punctuation.form(&name), line))
            }))
        })
    }

    fn by_slip(&self, form: &str) -> Option<Meaning> {
        let index = self.index(Level::Punctuation);
        let speller = self.speller.get_or_init(|| {
            Speller::new(index.keys().map(String::as_str), &self.code.to_lowercase())
        });
        let mended = speller.mend(form);
        let meanings = mended.iter().filter_map(|form| index.get(form).copied());
        meanings.reduce(Meaning::or)
    }
}

fn index_of(forms: impl Iterator<Item = (String, LineId)>) -> Index {
    let mut index = Index::new();
    for (form, line) in forms.filter(|(form, _)| !form.is_empty()) {
        let meaning = index.entry(form).or_insert(Meaning::Unknown);
        *meaning = meaning.or(Meaning::Line(line));
    }
    index
}

/// The ways to name an error without knowing how the runtime words or announces it.
fn short_for_error(text: &str) -> Vec<String> {
    let reason = ["Uncaught (in promise) ", "Uncaught "]
        .iter()
        .find_map(|opening| text.strip_prefix(opening));
    let mut names = Vec::new();
    if let Some(reason) = reason {
        names.push(format!("Uncaught {reason}"));
    }
    if let Some(start) = text.find("Error: ") {
        let up_to_name = &text[..start + "Error".len()];
        let name = up_to_name.rsplit(' ').next().unwrap_or_default();
        names.extend([up_to_name.into(), name.into()]);
        if let Some(reason) = reason {
            names.extend([reason.into(), format!("Uncaught {name}")]);
        }
    }
    names
}
