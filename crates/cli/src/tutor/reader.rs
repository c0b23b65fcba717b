//! A lesson, which stops at each of its programs until the learner has predicted it.

use super::scroll::Scroll;
use super::{Body, Input, KeyCode, Keys, Size};
use course::{Fence, Lesson, Page, Part};
use engine::{Options, Program};
use render::lesson::{self, markdown};
use render::text::{Line, Style};
use std::collections::{HashMap, HashSet};

/// How the learner leaves a lesson.
pub enum Leave {
    Predict(Box<Program>),
    /// They have reached the end, or skipped to it.
    Finished,
    List,
    Quit,
}

pub struct Reader<'a> {
    pub lesson: &'a Lesson,
    parts: Vec<Part<'a>>,
    options: Options,
    /// How many of the questions are behind the learner.
    passed: usize,
    /// Whether each guess was right, by the index of its part.
    guesses: HashMap<usize, bool>,
    unfolded: HashSet<usize>,
    scroll: Scroll,
    /// The part to bring into view.
    destination: Option<usize>,
    /// The rows before this one were on the last page. They are dimmed, so that the eye
    /// finds its place when a page turns by less than a screen.
    fresh_from: usize,
    laid_out: Option<LaidOut>,
}

/// The lesson so far, at one width.
struct LaidOut {
    width: usize,
    lines: Vec<Line>,
    /// The row on which each part starts.
    starts: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// Opens a lesson after its first `passed` questions, or whole if there are no more.
    pub fn new(lesson: &'a Lesson, page: Page<'a>, passed: usize, options: &Options) -> Self {
        let mut parts = page.parts();
        parts.retain(|part| !matches!(part, Part::Exercises(_)));
        let mut reader = Self {
            lesson,
            parts,
            options: options.clone(),
            passed,
            guesses: HashMap::new(),
            unfolded: HashSet::new(),
            scroll: Scroll::default(),
            destination: None,
            fresh_from: 0,
            laid_out: None,
        };
        let last_passed = passed
            .checked_sub(1)
            .and_then(|it| reader.questions().nth(it));
        reader.destination = last_passed.map(|(index, _)| index);
        reader
    }

    pub fn passed(&self) -> usize {
        self.passed
    }

    /// Moves past the question in hand. `None` is for one that was not answered.
    pub fn pass(&mut self, was_right: Option<bool>) {
        self.destination = self.question_in_hand().map(|(index, _)| index);
        self.guesses.extend(self.destination.zip(was_right));
        self.passed += 1;
        self.laid_out = None;
    }

    fn questions(&self) -> impl Iterator<Item = (usize, &Fence)> {
        self.parts
            .iter()
            .enumerate()
            .filter_map(|(index, part)| match part {
                Part::Question { program, .. } => Some((index, program)),
                _ => None,
            })
    }

    fn question_in_hand(&self) -> Option<(usize, &Fence)> {
        self.questions().nth(self.passed)
    }

    fn folds(&self) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(|&index| matches!(self.parts[index], Part::Fold { .. }))
    }

    pub fn handle(&mut self, input: &Input) -> Option<Leave> {
        let Input::Key(key) = input else {
            return None;
        };
        self.fresh_from = 0;
        match key {
            KeyCode::Char('q') => return Some(Leave::Quit),
            KeyCode::Char('l') => return Some(Leave::List),
            KeyCode::Char('s') => return Some(Leave::Finished),
            KeyCode::Enter | KeyCode::Char('n') if self.scroll.is_at_end() => return self.go_on(),
            KeyCode::Enter | KeyCode::PageDown | KeyCode::Char('n' | ' ') => {
                if !self.scroll.is_at_end() {
                    self.fresh_from = self.scroll.bottom();
                }
                self.scroll.handle(&Input::Key(KeyCode::PageDown));
            }
            KeyCode::Char(digit @ '1'..='9') => self.toggle(*digit as usize - '1' as usize),
            _ => self.scroll.handle(input),
        }
        None
    }

    fn go_on(&mut self) -> Option<Leave> {
        let Some((_, fence)) = self.question_in_hand() else {
            return Some(Leave::Finished);
        };
        match fence.program(&self.lesson.id) {
            Ok(program) => return Some(Leave::Predict(Box::new(program))),
            Err(_) => self.pass(None),
        }
        None
    }

    fn toggle(&mut self, fold: usize) {
        let Some(index) = self.folds().nth(fold) else {
            return;
        };
        if !self.unfolded.remove(&index) {
            self.unfolded.insert(index);
            self.destination = Some(index);
        }
        self.laid_out = None;
    }

    pub fn keys(&self, is_reread: bool) -> Keys {
        let enter = match self.question_in_hand() {
            _ if !self.scroll.is_at_end() => "read on",
            Some(_) => "predict",
            None if is_reread => "go back",
            None => "go on",
        };
        let leave = match is_reread {
            true => ("Esc", "go back"),
            false => ("s", "skip to the exercises"),
        };
        vec![
            ("Enter", enter),
            ("↑↓", "scroll"),
            leave,
            ("l", "list"),
            ("q", "quit"),
        ]
    }

    pub fn body(&mut self, size: Size) -> Body {
        let width = size.prose_width();
        let page = match self.laid_out.take() {
            Some(page) if page.width == width => page,
            old => {
                let page = self.lay_out(width);
                if let Some(old) = old {
                    // After a resize, the same place is on another row.
                    let top = self.scroll.top() * page.lines.len() / old.lines.len().max(1);
                    self.scroll.go_to(top);
                    self.fresh_from = 0;
                }
                page
            }
        };
        if let Some(index) = self.destination.take()
            && let Some(&start) = page.starts.get(index)
        {
            // A long program gives way to its answer and the explanation after that.
            let end = page
                .starts
                .get(index + 1)
                .copied()
                .unwrap_or(page.lines.len());
            let is_question = matches!(self.parts[index], Part::Question { .. });
            let latest = end.saturating_sub(size.height * 2 / 3);
            self.scroll.go_to(if is_question {
                start.max(latest)
            } else {
                start
            });
        }
        let mut body = self.scroll.show(&page.lines, size.height);
        let in_hand = self.question_in_hand().map(|(index, _)| page.starts[index]);
        let fresh_from = self.fresh_from.min(in_hand.unwrap_or(usize::MAX));
        let seen = fresh_from.saturating_sub(self.scroll.top());
        for line in body.lines.iter_mut().take(seen) {
            *line = line.restyled(Style::Dim);
        }
        self.laid_out = Some(page);
        body
    }

    fn lay_out(&self, width: usize) -> LaidOut {
        let in_hand = self.question_in_hand().map(|(index, _)| index);
        let shown = in_hand.map_or(self.parts.len(), |index| index + 1);
        let (mut lines, mut starts) = (Vec::new(), Vec::new());
        for (index, part) in self.parts[..shown].iter().enumerate() {
            starts.push(lines.len());
            lines.extend(match part {
                Part::Prose(text) | Part::Exercises(text) => markdown(text, width),
                Part::Fold { summary, body } => self.fold(index, summary, body, width),
                Part::Question { program, .. } => self.question(index, program, width),
            });
            lines.push(Line::new());
        }
        let prompt = match in_hand {
            Some(_) => "What does it print? Press Enter to make your prediction.",
            None => "That is the end of the lesson.",
        };
        lines.extend(Line::styled(prompt, Style::Warning).wrap(width));
        LaidOut {
            width,
            lines,
            starts,
        }
    }

    fn fold(&self, index: usize, summary: &str, body: &str, width: usize) -> Vec<Line> {
        let number = self.folds().take_while(|&other| other < index).count() + 1;
        // Folds beyond the digit keys stay open.
        let is_open = self.unfolded.contains(&index) || number > 9;
        let (arrow, verb) = if is_open {
            ("▾", "fold")
        } else {
            ("▸", "unfold")
        };
        let mut label = Line::styled(format!("{arrow} {summary}"), Style::Emphasis);
        if number <= 9 {
            label.push(format!("  (press {number} to {verb})"), Style::Dim);
        }
        let body = if is_open { body } else { "" };
        lesson::spaced([label.wrap(width), markdown(body, width)])
    }

    fn question(&self, index: usize, fence: &Fence, width: usize) -> Vec<Line> {
        let trouble = |error: &dyn std::fmt::Display| {
            let cause = error.to_string();
            let cause = cause.lines().next().unwrap_or_default();
            Line::styled(format!("This program cannot be run: {cause}"), Style::Bad).wrap(width)
        };
        let program = match fence.program(&self.lesson.id) {
            Ok(program) => program,
            Err(error) => {
                return [render::highlight::listing(&fence.text), trouble(&error)].concat();
            }
        };
        let code = lesson::example(&program, width);
        if self.question_in_hand().is_some_and(|it| it.0 == index) {
            return code;
        }
        // The engine answers, so that a page cannot disagree with a verdict.
        let run = engine::usual_run(&program, &self.options);
        if let Some(stop) = &run.stop {
            return [code, trouble(stop)].concat();
        }
        let heading = match self.guesses.get(&index) {
            Some(true) => Line::styled("You were right. ", Style::Good),
            _ => Line::new(),
        };
        let heading = heading.plain(if program.front.races {
            "It usually prints:"
        } else {
            "It prints:"
        });
        let timed = |line: &engine::Line| match program.host {
            engine::Host::Whiteboard => format!("{:>4} ms  {}", line.time.as_millis(), line.text),
            _ => line.text.clone(),
        };
        let printed: Vec<_> = run.lines.iter().map(timed).collect();
        let output = lesson::output(printed.iter().map(String::as_str), width);
        lesson::spaced([code, [vec![heading], output].concat()])
    }
}
