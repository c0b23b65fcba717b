//! The tutor's feedback as styled lines. Nothing here prints, so the full screen can show them too.

use crate::diagnosis;
use grader::{Card, Grade, Picture, SourceLine};
use render::highlight;
use render::lesson::spaced;
use render::prediction::marked_lines_within;
pub use render::prediction::paragraph;
use render::text::{Line, Style};
use tutor::feedback::{Feedback, Mistake, reveal_heading};

/// The rows of an 80×24 terminal that the full screen leaves for a mistake and its cause.
const SCREEN_ROWS: usize = 20;

/// The verdict and the reasons for it, wrapped to `width`.
pub fn lines(feedback: &Feedback, width: usize) -> Vec<Line> {
    let style = match feedback.verdict.is_right() {
        true => Style::Good,
        false => Style::Bad,
    };
    let detail = feedback.detail.as_ref().map(|detail| format!(" {detail}"));
    let verdict = Line::styled(feedback.headline, style).plain(detail.unwrap_or_default());
    let mut cause = spaced([
        paragraph(&feedback.explanation, width),
        cited_lines(&feedback.cited, width),
        feedback
            .picture
            .iter()
            .flat_map(|it| picture(it, width))
            .collect(),
    ]);
    if let Some(Mistake { prediction, line }) = &feedback.mistake {
        let typed: Vec<_> = prediction.iter().map(String::as_str).collect();
        // The verdict and two blank lines take three rows. The prediction has what is left.
        let rows = SCREEN_ROWS.saturating_sub(cause.len() + 3);
        cause = spaced([marked_lines_within(&typed, *line, width, rows), cause]);
    }
    let notes = feedback.notes.iter().flat_map(|note| {
        let marker = Line::styled("note: ", Style::Dim);
        Line::new().prose(note).wrap_after(&marker, width)
    });
    spaced([
        verdict.wrap(width),
        cause,
        (feedback.diagnosis.as_ref()).map_or(Vec::new(), |it| diagnosis::lines(it, width)),
        notes.collect(),
    ])
}

fn cited_lines(cited: &[SourceLine], width: usize) -> Vec<Line> {
    let line = |SourceLine { number, code }: &SourceLine| {
        let number = Line::styled(format!("{number:>4}  "), Style::Dim);
        let code = highlight::javascript(code);
        code.iter().fold(number, Line::join).clipped(width)
    };
    cited.iter().map(line).collect()
}

/// A row for each place. Cards that do not fit go on the next row, and a very long one takes two.
fn picture(picture: &Picture, width: usize) -> Vec<Line> {
    let names = picture.places.iter().map(|place| place.name.len());
    let indent = names.max().unwrap_or(0) + 3;
    let card = |Card { label, prints }: &Card| {
        let card = Line::styled(" [", Style::Dim).plain(label);
        let prints = prints.as_ref().map(|text| format!(": prints {text}"));
        card.with(prints.unwrap_or_default(), Style::Bad)
            .with("]", Style::Dim)
    };
    let mut lines = Line::styled(&picture.caption, Style::Dim).wrap(width);
    for place in &picture.places {
        let mut row = Line::from("  ")
            .with(&place.name, Style::Heading)
            .padded(indent);
        if place.cards.is_empty() {
            row.push(" empty", Style::Dim);
        }
        for card in place.cards.iter().map(card) {
            if row.width() + card.width() > width && row.width() > 2 {
                let margin = if indent + card.width() > width {
                    3
                } else {
                    indent
                };
                lines.push(std::mem::replace(&mut row, Line::new().padded(margin)));
            }
            row = row.join(&card);
        }
        lines.push(row);
    }
    let fit = |row: Line| match row.wrap(width).as_slice() {
        [start, rest, ..] => vec![start.clone(), Line::from("     ").join(rest).clipped(width)],
        _ => vec![row],
    };
    lines.into_iter().flat_map(fit).collect()
}

/// The whole of the right order that the prediction was compared with.
pub fn revealed(grade: &Grade) -> Vec<Line> {
    let printed = grade.compared.lines.iter();
    let printed = printed.map(|line| Line::from("  ").plain(&line.text));
    let heading = Line::styled(reveal_heading(grade), Style::Emphasis);
    [heading].into_iter().chain(printed).collect()
}
