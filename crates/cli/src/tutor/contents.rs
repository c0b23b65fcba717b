//! The list of lessons and exercises, to jump to or to reset.

use super::scroll::Scroll;
use super::{Body, Input, KeyCode, Keys, Size};
use crate::standing;
use course::{Course, Progress, Step};
use render::text::{Line, Style};

/// How the learner leaves the list.
pub enum Leave<'a> {
    Open(Step<'a>),
    Summary,
    Back,
    Quit,
}

pub struct Contents<'a> {
    course: &'a Course,
    rows: Vec<Step<'a>>,
    cursor: usize,
    page: usize,
    scroll: Scroll,
    /// Whether we have asked if the row is really to be reset.
    confirming: bool,
}

impl<'a> Contents<'a> {
    pub fn new(course: &'a Course, current: Option<Step<'a>>) -> Self {
        let rows = course.lessons().iter().flat_map(|lesson| {
            std::iter::once(Step::Read(lesson)).chain(lesson.exercises().map(Step::Solve))
        });
        let rows: Vec<_> = rows.collect();
        let cursor = rows
            .iter()
            .position(|&row| Some(row) == current)
            .unwrap_or(0);
        let mut contents = Self {
            course,
            rows,
            cursor,
            page: 1,
            scroll: Scroll::default(),
            confirming: false,
        };
        contents.scroll.go_to(contents.lesson_before(cursor + 1));
        contents
    }

    fn lesson_before(&self, row: usize) -> usize {
        self.rows[..row].iter().rposition(is_lesson).unwrap_or(0)
    }

    pub fn handle(&mut self, input: &Input, progress: &mut Progress) -> Option<Leave<'a>> {
        let Input::Key(key) = *input else {
            return None;
        };
        let row = self.rows[self.cursor];
        if std::mem::take(&mut self.confirming) {
            match (key, row) {
                (KeyCode::Char('y'), Step::Read(lesson)) => progress.reset_lesson(lesson),
                (KeyCode::Char('y'), Step::Solve(exercise)) => progress.reset_exercise(exercise),
                _ => {}
            }
            return None;
        }
        match key {
            KeyCode::Enter | KeyCode::Char('c') => return Some(Leave::Open(row)),
            KeyCode::Esc | KeyCode::Char('l') => return Some(Leave::Back),
            KeyCode::Char('p') => return Some(Leave::Summary),
            KeyCode::Char('q') => return Some(Leave::Quit),
            KeyCode::Char('r') => self.confirming = true,
            key => self.go(key),
        }
        None
    }

    fn go(&mut self, key: KeyCode) {
        let last = self.rows.len() - 1;
        let later_lesson = (self.cursor + 1..=last).find(|&row| is_lesson(&self.rows[row]));
        self.cursor = match key {
            KeyCode::Up | KeyCode::Char('k') => self.cursor.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.cursor + 1,
            KeyCode::Left => self.lesson_before(self.cursor),
            KeyCode::Right => later_lesson.unwrap_or(self.cursor),
            KeyCode::PageUp => self.cursor.saturating_sub(self.page),
            KeyCode::PageDown | KeyCode::Char(' ') => self.cursor + self.page,
            KeyCode::Home | KeyCode::Char('g') => 0,
            KeyCode::End | KeyCode::Char('G') => last,
            _ => return,
        }
        .min(last);
        if matches!(key, KeyCode::Left | KeyCode::Right) {
            self.scroll.go_to(self.cursor);
        }
    }

    pub fn keys(&self) -> Keys {
        match self.rows[self.cursor] {
            Step::Read(_) if self.confirming => {
                vec![
                    ("y", "forget this lesson and its exercises"),
                    ("n", "keep them"),
                ]
            }
            Step::Solve(_) if self.confirming => {
                vec![("y", "forget this exercise"), ("n", "keep it")]
            }
            _ => vec![
                ("Enter", "open"),
                ("↑↓", "move"),
                ("←→", "lesson"),
                ("p", "progress"),
                ("r", "reset"),
                ("Esc", "back"),
                ("q", "quit"),
            ],
        }
    }

    pub fn body(&mut self, size: Size, progress: &Progress) -> Body {
        self.page = size.height;
        self.scroll.keep_in_sight(self.cursor, size.height);
        let top = self
            .scroll
            .top()
            .min(self.rows.len().saturating_sub(size.height));
        let line = |(index, row): (usize, &Step<'_>)| {
            let line = match row {
                _ if !(top..top + size.height).contains(&index) => return Line::new(),
                Step::Read(lesson) => standing::lesson_row(self.course, lesson, progress),
                Step::Solve(exercise) => standing::exercise_row(exercise, progress),
            };
            match index == self.cursor {
                true => Line::from("> ").join(&line).restyled(Style::Selected),
                false => Line::from("  ").join(&line),
            }
        };
        let lines: Vec<_> = self.rows.iter().enumerate().map(line).collect();
        self.scroll.show(&lines, size.height)
    }
}

fn is_lesson(row: &Step<'_>) -> bool {
    matches!(row, Step::Read(_))
}
