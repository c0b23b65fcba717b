//! One program to predict: answering, feedback, hints and another try.
//!
//! It works for any program, in the course or not.

mod editor;
mod picker;
mod view;

use super::scroll::Scroll;
use super::{Input, KeyCode, Replay};
use crate::attempt;
use course::Progress;
use editor::Editor;
use engine::{Options, Program, Run};
use grader::{Grade, Key, KeyError};
use picker::Picker;

/// How many wrong answers it takes before the right one may be looked at.
const MISSES_TO_REVEAL: usize = 2;

/// What a question is for, which decides its keys and what is recorded.
#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    /// The exercise with this id or, with `None`, a program from outside the course.
    Scored(Option<String>),
    /// A guess before a lesson's explanation. It is not held against anyone.
    Guess,
}

/// How the learner leaves a question.
pub enum Leave {
    /// They are done with it, rightly or wrongly.
    Next,
    Skip,
    Lesson,
    List,
    Quit,
    Trace(Box<Replay>),
}

enum Phase {
    Answering,
    /// Typing is on hold, so that letters are commands.
    Paused,
    Marked(Box<Grade>),
    /// The learner has asked for the answer.
    Revealed,
}

pub struct Question {
    key: Key,
    role: Role,
    phase: Phase,
    editor: Editor,
    /// Made when it is first wanted.
    picker: Option<Picker>,
    picking: bool,
    hints: usize,
    misses: usize,
    has_answered: bool,
    /// Why the last key did nothing.
    remark: Option<String>,
    scroll: Scroll,
    answer_scroll: Scroll,
}

impl Question {
    pub fn new(
        program: &Program,
        options: &Options,
        role: Role,
        progress: &Progress,
    ) -> Result<Self, KeyError> {
        let record = role.exercise().map(|id| progress.exercise(id));
        // Someone who comes back to a solved exercise wants to try it unaided.
        let record = record.filter(|record| !record.solved).unwrap_or_default();
        Ok(Self {
            key: Key::new(program, options)?,
            role,
            phase: Phase::Answering,
            editor: Editor::new([]),
            picker: None,
            picking: false,
            hints: record.hints.min(program.front.hints.len()),
            misses: record.attempts as usize,
            has_answered: false,
            remark: None,
            scroll: Scroll::default(),
            answer_scroll: Scroll::default(),
        })
    }

    /// Whether the learner is picking lines, and not typing them.
    pub fn is_picking(&self) -> bool {
        self.picking
    }

    /// Changes to picking, if this program has lines to shuffle.
    pub fn start_picking(&mut self) {
        self.picker = self.picker.take().or_else(|| Picker::new(&self.key));
        self.picking = self.picker.is_some();
    }

    /// Whether the answer on the screen is a right one.
    pub fn is_right(&self) -> bool {
        matches!(&self.phase, Phase::Marked(grade) if grade.mark.verdict.is_right())
    }

    pub fn handle(&mut self, input: &Input, progress: &mut Progress) -> Option<Leave> {
        self.remark = None;
        let is_done = self.is_right() || matches!(self.phase, Phase::Revealed);
        let is_guess = self.role == Role::Guess;
        let key = match input {
            Input::Key(key) => *key,
            _ => KeyCode::Null,
        };
        match (&self.phase, key) {
            (Phase::Answering | Phase::Paused, KeyCode::Tab | KeyCode::BackTab) => self.switch(),
            (Phase::Answering, _) => return self.answer(input, progress),
            (Phase::Paused, KeyCode::Enter | KeyCode::Esc) => self.phase = Phase::Answering,
            (Phase::Paused, _) => return self.command(input, progress),
            (_, KeyCode::Enter | KeyCode::Char('n')) if is_done || is_guess => {
                return Some(Leave::Next);
            }
            (_, KeyCode::Char('t')) => return Some(Leave::Trace(self.replay())),
            (_, KeyCode::Enter | KeyCode::Char('r')) => self.retry(),
            (_, KeyCode::Char('e')) if !is_done => self.enter(Phase::Answering),
            (_, KeyCode::Char('s' | 'h' | 'a')) if is_done => {}
            _ => return self.command(input, progress),
        }
        None
    }

    fn answer(&mut self, input: &Input, progress: &mut Progress) -> Option<Leave> {
        let enter = *input == Input::Key(KeyCode::Enter);
        match &mut self.picker {
            Some(picker) if self.picking => {
                if enter && picker.is_complete() {
                    let text = picker.text();
                    self.submit(&text, progress);
                } else if !picker.handle(input) {
                    return self.command(input, progress);
                }
            }
            _ if *input == Input::Key(KeyCode::Esc) => self.phase = Phase::Paused,
            _ if *input == Input::Control('d') || (enter && self.editor.is_on_blank_line()) => {
                if self.editor.is_blank() && !printed_lines(self.key.usual()).is_empty() {
                    self.remark = Some("Type the first line that it prints.".into());
                } else {
                    self.submit(&self.editor.text(), progress);
                }
            }
            _ if self.editor.handle(input) => {}
            _ => self.scroll.handle(input),
        }
        None
    }

    fn command(&mut self, input: &Input, progress: &mut Progress) -> Option<Leave> {
        match input {
            Input::Key(KeyCode::Char('q')) => return Some(Leave::Quit),
            Input::Key(KeyCode::Char('l')) if self.role.is_in_course() => return Some(Leave::List),
            Input::Key(KeyCode::Char('b')) if self.role.is_in_course() => {
                return Some(Leave::Lesson);
            }
            Input::Key(KeyCode::Char('s')) => {
                self.record_skip(progress);
                return Some(Leave::Skip);
            }
            Input::Key(KeyCode::Char('h')) => self.hint(progress),
            Input::Key(KeyCode::Char('a')) if self.may_reveal() => {
                self.record_skip(progress);
                self.enter(Phase::Revealed);
            }
            _ => self.scroll.handle(input),
        }
        None
    }

    fn switch(&mut self) {
        self.phase = Phase::Answering;
        if std::mem::take(&mut self.picking) {
            return;
        }
        self.start_picking();
        if !self.picking {
            self.remark = Some("There is nothing to shuffle here, so type it.".into());
        }
    }

    fn submit(&mut self, text: &str, progress: &mut Progress) {
        let graded = match &self.role {
            // Progress cannot tell a second try from a first at a program with no id.
            Role::Scored(id) if id.is_some() || !self.has_answered => {
                attempt::grade_and_record(&self.key, text, id.as_deref(), progress)
            }
            _ => self.key.grade(text),
        };
        let grade = match graded {
            Ok(grade) => grade,
            Err(error) => return self.remark = Some(format!("Not graded: {error}.")),
        };
        self.has_answered = true;
        self.misses += usize::from(!grade.mark.verdict.is_right());
        self.enter(Phase::Marked(Box::new(grade)));
    }

    /// Goes back to answering, with the lines before the first mistake in place.
    fn retry(&mut self) {
        let mut right = Vec::new();
        if let Phase::Marked(grade) = &self.phase {
            right = printed_lines(&grade.compared);
            right.truncate(grade.mark.first_difference.unwrap_or(0));
        }
        if let Some(picker) = &mut self.picker {
            picker.keep(if self.picking { right.len() } else { 0 });
        }
        self.editor = Editor::new(right);
        self.enter(Phase::Answering);
    }

    fn hint(&mut self, progress: &mut Progress) {
        if self.has_more_hints() {
            self.hints += 1;
            if let Some(id) = self.role.exercise() {
                progress.record_hints(id, self.hints);
            }
            match self.phase {
                Phase::Marked(_) => self.retry(),
                _ => self.enter(Phase::Answering),
            }
            // Hints stand under the program.
            self.scroll.go_to(usize::MAX);
        } else {
            self.remark = Some("There are no more hints.".into());
        }
    }

    fn has_more_hints(&self) -> bool {
        self.hints < self.key.program().front.hints.len()
    }

    fn may_reveal(&self) -> bool {
        self.misses >= MISSES_TO_REVEAL && self.role != Role::Guess
    }

    fn record_skip(&self, progress: &mut Progress) {
        if let Some(id) = self.role.exercise() {
            progress.record_skip(id);
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.scroll = Scroll::default();
    }

    fn replay(&self) -> Box<Replay> {
        let (run, line) = match &self.phase {
            Phase::Marked(grade) => (&*grade.compared, grade.differing_line),
            _ => (self.key.usual(), None),
        };
        Box::new(Replay {
            program: self.key.program().clone(),
            options: Options {
                plan: run.plan(),
                ..self.key.options().clone()
            },
            line: line.unwrap_or(0),
        })
    }
}

impl Role {
    fn is_in_course(&self) -> bool {
        *self != Self::Scored(None)
    }

    fn exercise(&self) -> Option<&str> {
        match self {
            Self::Scored(id) => id.as_deref(),
            Self::Guess => None,
        }
    }
}

/// The lines that a prediction must hold. Blank ones do not count.
fn printed_lines(run: &Run) -> Vec<String> {
    grader::visible(run).map(|(_, text)| text.into()).collect()
}
