//! A prediction made by picking the printed lines from a shuffled pile.

use crate::tutor::layout::flow;
use crate::tutor::{Input, KeyCode, Size};
use grader::Key;
use render::text::{Line, Style};

/// How many shuffles are tried before we conclude that every order is right.
const SHUFFLES: usize = 40;

#[derive(Debug)]
pub struct Picker {
    pile: Vec<String>,
    /// Indexes into the pile, in the order in which they were picked.
    picked: Vec<usize>,
    /// Indexes of the rest, in the order of the pile.
    left: Vec<usize>,
    /// A position in `left`.
    cursor: usize,
}

impl Picker {
    /// The lines in an order that is not right. `None` if there is no such order.
    pub fn new(key: &Key) -> Option<Self> {
        let mut pile = super::printed_lines(key.usual());
        let is_wrong = |pile: &[String]| {
            let mark = key.mark(&pile.join("\n"));
            mark.is_ok_and(|mark| !mark.verdict.is_right())
        };
        (0..SHUFFLES).find(|_| {
            fastrand::shuffle(&mut pile);
            is_wrong(&pile)
        })?;
        Some(Self {
            left: (0..pile.len()).collect(),
            picked: Vec::new(),
            cursor: 0,
            pile,
        })
    }

    pub fn text(&self) -> String {
        let lines: Vec<_> = self.picked.iter().map(|&it| &*self.pile[it]).collect();
        lines.join("\n")
    }

    pub fn is_complete(&self) -> bool {
        self.left.is_empty()
    }

    /// Puts back all but the first `count` picks.
    pub fn keep(&mut self, count: usize) {
        self.left
            .extend(self.picked.drain(count.min(self.picked.len())..));
        self.left.sort_unstable();
        self.cursor = 0;
    }

    /// Whether the input meant anything here.
    pub fn handle(&mut self, input: &Input) -> bool {
        let Input::Key(key) = input else {
            return false;
        };
        match key {
            KeyCode::Up | KeyCode::Left if self.cursor > 0 => self.cursor -= 1,
            KeyCode::Down | KeyCode::Right if self.cursor + 1 < self.left.len() => self.cursor += 1,
            KeyCode::Enter | KeyCode::Char(' ') if !self.is_complete() => self.pick(self.cursor),
            KeyCode::Backspace => self.keep(self.picked.len().saturating_sub(1)),
            KeyCode::Char(digit @ '1'..='9') => {
                let index = *digit as usize - '1' as usize;
                if let Ok(position) = self.left.binary_search(&index) {
                    self.pick(position);
                }
            }
            _ => return false,
        }
        true
    }

    fn pick(&mut self, position: usize) {
        self.picked.push(self.left.remove(position));
        self.cursor = position.min(self.left.len().saturating_sub(1));
    }

    /// The picks above the pile, and the row to keep in sight. Where a row for each line
    /// would not fit, they share rows.
    pub fn show(&self, room: Size) -> (Vec<Line>, usize) {
        let width = if self.pile.len() < room.height {
            0
        } else {
            room.width
        };
        let prompt = Line::styled("> ", Style::Dim);
        let picks = self
            .picked
            .iter()
            .map(|&it| prompt.clone().plain(&self.pile[it]));
        let mut lines = flow(picks, " ", width).0;
        if self.is_complete() {
            let last = lines.len() - 1;
            return (lines, last);
        }
        let label = if self.picked.is_empty() {
            "first"
        } else {
            "next"
        };
        lines.push(Line::styled(format!("Which comes {label}?"), Style::Dim));
        let choice = |(position, &index): (usize, &usize)| {
            let key = match index {
                0..9 => format!("[{}] ", index + 1),
                _ => "[ ] ".into(),
            };
            let style = match position == self.cursor {
                true => Style::Selected,
                false => Style::Plain,
            };
            Line::styled(key, Style::Heading).with(&self.pile[index], style)
        };
        let (choices, rows) = flow(self.left.iter().enumerate().map(choice), "   ", width);
        let focus = lines.len() + rows[self.cursor];
        lines.extend(choices);
        (lines, focus)
    }
}
