//! Puts the entries of one object on one line, in columns, or on a line each.

use super::options::Options;
use super::text::{length, width};

/// An object whose entries have been turned into text.
#[derive(Default)]
pub(super) struct Block {
    /// What stands before the opening, such as `[Function: f]` or `<ref *1>`.
    pub base: String,
    /// Such as `[` or `Map(2) {`.
    pub opening: String,
    pub entries: Vec<String>,
    /// Whether the entries are all numbers, which line up on the right.
    pub numeric: bool,
}

impl Block {
    /// `levels_inside` is how far below this block the last opened object lay.
    pub fn lay_out(self, indent: usize, levels_inside: usize, options: &Options) -> String {
        let is_list = self.opening.ends_with('[');
        let closing = if is_list { ']' } else { '}' };
        let head = match self.base.as_str() {
            "" => self.opening.clone(),
            base => format!("{base} {}", self.opening),
        };
        let rows = (is_list && options.compact > 0 && self.entries.len() > 6)
            .then(|| self.in_columns(indent, options))
            .flatten();
        if rows.is_none() && levels_inside < options.compact && self.fits_a_line(indent, options) {
            return format!("{head} {} {closing}", self.entries.join(", "));
        }
        let margin = " ".repeat(indent);
        let body = rows.unwrap_or(self.entries).join(&format!(",\n{margin}  "));
        format!("{head}\n{margin}  {body}\n{margin}{closing}")
    }

    fn fits_a_line(&self, indent: usize, options: &Options) -> bool {
        /// What Node sets aside for the name before the block.
        const RESERVE: usize = 10;
        let pieces = || self.entries.iter().chain([&self.base, &self.opening]);
        let letters: usize = pieces().map(|piece| length(piece)).sum();
        indent + letters + 2 * self.entries.len() + RESERVE <= options.line_width
            && pieces().all(|piece| !piece.contains('\n'))
    }

    /// Rows of several entries, if the entries are short and alike in width.
    fn in_columns(&self, indent: usize, options: &Options) -> Option<Vec<String>> {
        // The note on how many more there are gets a row of its own.
        let has_note = self.entries.len() > options.max_items;
        let (cells, note) = self
            .entries
            .split_at(self.entries.len() - usize::from(has_note));
        let widths: Vec<usize> = cells.iter().map(|cell| width(cell)).collect();
        let columns = column_count(&widths, self.entries.len(), indent, options)?;
        let column_widths: Vec<usize> = (0..columns)
            .map(|column| {
                widths
                    .iter()
                    .skip(column)
                    .step_by(columns)
                    .copied()
                    .max()
                    .unwrap_or(0)
            })
            .collect();
        let row = |cells: &[String]| {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let padding = " ".repeat(column_widths[column] - width(cell));
                match (self.numeric, column + 1 == cells.len()) {
                    (true, true) => row.extend([&padding, cell.as_str()]),
                    (true, false) => row.extend([&padding, cell.as_str(), ", "]),
                    (false, true) => row.push_str(cell),
                    (false, false) => row.extend([cell, ", ", &padding]),
                }
            }
            row
        };
        Some(
            cells
                .chunks(columns)
                .map(row)
                .chain(note.iter().cloned())
                .collect(),
        )
    }
}

/// Node aims for a block that looks square, taking a letter as 2.5 times as high as wide.
fn column_count(
    widths: &[usize],
    entries: usize,
    indent: usize,
    options: &Options,
) -> Option<usize> {
    const COMMA: usize = 2;
    let widest = widths.iter().max()? + COMMA;
    let total = widths.iter().sum::<usize>() + COMMA * widths.len();
    let are_alike = total > 5 * widest || widest <= 6 + COMMA;
    if 3 * widest + indent >= options.line_width || !are_alike {
        return None;
    }
    let unevenness = (widest as f64 - total as f64 / entries as f64).sqrt();
    let cell = (widest as f64 - 3.0 - unevenness).max(1.0);
    let square = ((2.5 * cell * widths.len() as f64).sqrt() / cell).round() as usize;
    let that_fit = (options.line_width - indent) / widest;
    let columns = square
        .min(that_fit)
        .min(options.compact.saturating_mul(4))
        .min(15);
    (columns > 1).then_some(columns)
}
