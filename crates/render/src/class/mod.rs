//! The report on a class: one page that needs nothing else, and runs no script.

use crate::text::Line;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use serde::{Serialize, Serializer};
use std::io::{self, Write};

pub struct Report {
    pub title: Line,
    pub overview: String,
    /// The columns of the heat map.
    pub questions: Vec<Question>,
    pub hardest: Vec<Question>,
    /// Commonest first.
    pub misconceptions: Vec<Misconception>,
    pub rows: Vec<Row>,
    /// Those who handed in nothing.
    pub missing: Vec<Line>,
    pub problems: Vec<Problem>,
}

#[derive(Serialize)]
pub struct Question {
    #[serde(serialize_with = "html")]
    pub name: Line,
    pub percent: u32,
    pub right: usize,
    pub out_of: usize,
    /// The belief behind the most wrong answers. It may be empty.
    #[serde(serialize_with = "html")]
    pub claim: Line,
}

#[derive(Serialize)]
pub struct Misconception {
    pub id: &'static str,
    #[serde(serialize_with = "html")]
    pub claim: Line,
    #[serde(serialize_with = "html")]
    pub truth: Line,
    #[serde(serialize_with = "html")]
    pub lesson: Line,
    pub learners: usize,
}

/// One learner.
pub struct Row {
    pub name: Line,
    /// The path of their feedback, from the page.
    pub feedback: String,
    pub score: String,
    pub percent: u32,
    pub status: String,
    pub cells: Vec<Cell>,
}

pub enum Cell {
    Right,
    /// With the id of the misconception behind it, if one is known.
    Wrong(Option<&'static str>),
    Unanswered,
    Unmarked,
}

#[derive(Serialize)]
pub struct Problem {
    #[serde(serialize_with = "html")]
    pub place: Line,
    #[serde(serialize_with = "html")]
    pub message: Line,
    #[serde(serialize_with = "html")]
    pub hint: Line,
    pub unread: bool,
}

impl Report {
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut bands = [0_usize; 10];
        for row in &self.rows {
            bands[(row.percent as usize / 10).min(9)] += 1;
        }
        let row = |row: &Row| {
            context! {
                name => safe(&row.name),
                feedback => row.feedback,
                score => row.score,
                status => row.status,
                cells => Value::from_safe_string(row.cells.iter().map(|it| self.cell(it)).collect()),
            }
        };
        let page = context! {
            title => safe(&self.title),
            overview => self.overview,
            bands,
            questions => self.questions,
            hardest => self.hardest,
            misconceptions => self.misconceptions,
            rows => Value::from_iter(self.rows.iter().map(row)),
            missing => Value::from_iter(self.missing.iter().map(safe)),
            problems => self.problems,
            longest_question => self.questions.iter().map(|it| it.name.width()).max().unwrap_or(0),
            css => Value::from_safe_string(include_str!("report.css").into()),
        };
        // The `.html` in the name turns escaping on.
        let mut templates = Environment::new();
        templates.set_undefined_behavior(UndefinedBehavior::Strict);
        let template =
            templates.template_from_named_str("report.html", include_str!("report.html"));
        let text = template.and_then(|template| template.render(page));
        { out }.write_all(text.map_err(io::Error::other)?.as_bytes())
    }

    /// There may be half a million cells, so they are short and are not left to the template.
    fn cell(&self, cell: &Cell) -> String {
        let number = |id| self.misconceptions.iter().position(|it| it.id == id);
        match cell {
            Cell::Right => "<td class=r>✓".into(),
            Cell::Unanswered => "<td class=b>·".into(),
            Cell::Unmarked => "<td class=u>?".into(),
            Cell::Wrong(id) => match id.and_then(number) {
                Some(index) => format!("<td class=w>{}", index + 1),
                None => "<td class=w>✗".into(),
            },
        }
    }
}

fn safe(line: &Line) -> Value {
    Value::from_safe_string(line.html())
}

fn html<S: Serializer>(line: &Line, out: S) -> Result<S::Ok, S::Error> {
    safe(line).serialize(out)
}
