//! How a question looks.

use super::{Phase, Question, Role};
use crate::tutor::layout::{GUTTER, beside, rule};
use crate::tutor::{Body, Keys, Size};
use crate::{feedback, standing};
use grader::Grade;
use render::lesson::{self, spaced};
use render::text::{Line, Style};

const ASK: &str = "What does it print?";

/// The widths between which an answer is written beside the program.
const NARROWEST_ANSWER: usize = ASK.len();
const WIDEST_ANSWER: usize = 40;

/// Feedback stands beside the program only where it has this many columns.
const NARROWEST_FEEDBACK: usize = 44;

/// The rows that an answer keeps under a program that is too long for the screen.
const TYPING_ROWS: usize = 3;
const PICKING_ROWS: usize = 4;

impl Question {
    pub fn keys(&self) -> Keys {
        let is_guess = self.role == Role::Guess;
        let picker = self.picker.as_ref().filter(|_| self.picking);
        let onwards = ("Enter", if is_guess { "read on" } else { "next" });
        let mut keys = match (&self.phase, picker) {
            (Phase::Answering, None) => return self.typing_keys(),
            (Phase::Answering, Some(picker)) if picker.is_complete() => {
                vec![("Enter", "check"), ("Backspace", "undo")]
            }
            (Phase::Answering, Some(_)) => vec![
                ("1-9 or Enter", "pick"),
                ("Backspace", "undo"),
                ("Tab", "type"),
            ],
            (Phase::Paused, _) => vec![("Enter", "back to typing")],
            (Phase::Marked(_), _) if !self.is_right() && !is_guess => {
                vec![("Enter", "try again"), ("e", "edit"), ("t", "trace")]
            }
            _ => vec![onwards, ("t", "trace"), ("r", "try again")],
        };
        let is_over = keys[0] == onwards;
        let has_room = !matches!(self.phase, Phase::Answering);
        let others = [
            (("h", "hint"), !is_over && self.has_more_hints()),
            (("a", "answer"), !is_over && self.may_reveal()),
            (("s", if is_guess { "show me" } else { "skip" }), !is_over),
            (("b", "lesson"), self.role.is_in_course() && has_room),
            (("l", "list"), self.role.is_in_course()),
            (("q", "quit"), true),
        ];
        keys.extend(others.iter().filter(|(_, works)| *works).map(|it| it.0));
        keys
    }

    fn typing_keys(&self) -> Keys {
        let mut keys = match self.editor.is_on_blank_line() && !self.editor.is_blank() {
            true => vec![("Enter", "check")],
            false => vec![("Enter", "new line"), ("Enter twice", "check")],
        };
        let more = match self.has_more_hints() {
            true => "hint, skip, quit",
            false => "skip, quit",
        };
        keys.extend([("Tab", "pick lines"), ("Esc", more)]);
        keys
    }

    pub fn body(&mut self, size: Size) -> Body {
        let program = match self.role {
            Role::Guess => lesson::example(self.key.program(), size.width),
            Role::Scored(_) => lesson::question(self.key.program(), size.width),
        };
        let program_width = program.iter().map(Line::width).max().unwrap_or(0);
        let spare = size
            .width
            .saturating_sub(program_width + GUTTER.chars().count());
        if matches!(self.phase, Phase::Answering | Phase::Paused) {
            let printed = self.key.usual().lines.iter();
            let longest = printed.map(|line| line.text.chars().count() + 4).max();
            let needed = longest.unwrap_or(0).clamp(NARROWEST_ANSWER, WIDEST_ANSWER);
            return match spare >= needed {
                true => self.side_by_side(program, size, spare.min(WIDEST_ANSWER)),
                false => self.stacked(program, size),
            };
        }
        if spare < NARROWEST_FEEDBACK || program.len() > size.height {
            let result = self.result(size.prose_width());
            let program = squeezed(program, size.height.saturating_sub(result.len() + 1));
            let lines = spaced([result, program]);
            return self.scroll.show(&lines, size.height);
        }
        // The program stays put while the feedback scrolls.
        let result = self.result(spare.min(size.prose_width()));
        let mut body = self.scroll.show(&result, size.height);
        body.lines.resize(size.height, Line::new());
        body.lines = beside(&program, program_width, &body.lines);
        body
    }

    fn side_by_side(&mut self, program: Vec<Line>, size: Size, width: usize) -> Body {
        let gutter = GUTTER.chars().count();
        let program_width = program.iter().map(Line::width).max().unwrap_or(0);
        let left_width = (size.width - width - gutter).min(program_width.max(50));
        let left = spaced([program, self.hints_taken(left_width)]);
        let mut body = self.program_pane(&squeezed(left, size.height), size.height);
        body.lines.resize(size.height, Line::new());

        let (width, height) = (size.width - left_width - gutter, size.height - 1);
        let answer = self.answer_pane(Size { width, height });
        let right = [vec![Line::styled(ASK, Style::Emphasis)], answer.lines].concat();
        Body {
            lines: beside(&body.lines, left_width, &right),
            cursor: (answer.cursor).map(|(column, row)| (left_width + gutter + column, row + 1)),
            hidden: body.hidden,
        }
    }

    fn stacked(&mut self, program: Vec<Line>, size: Size) -> Body {
        let least = if self.picking {
            PICKING_ROWS
        } else {
            TYPING_ROWS
        };
        let least = least.min(size.height / 2);
        let above = spaced([program, self.hints_taken(size.prose_width())]);
        let above = squeezed(above, size.height - 1 - least);
        let height = size.height.saturating_sub(above.len() + 1).max(least);
        let answer = self.answer_pane(Size { height, ..size });
        let mut body = self.program_pane(&above, size.height - 1 - answer.lines.len());
        let ask = Line::styled(ASK, Style::Emphasis);
        body.lines.push(rule(&ask, &body.hidden, size.width));
        Body {
            cursor: (answer.cursor).map(|(column, row)| (column, body.lines.len() + row)),
            lines: [body.lines, answer.lines].concat(),
            hidden: answer.hidden,
        }
    }

    /// The arrow keys move in the answer first, so this names the keys that always scroll.
    fn program_pane(&mut self, lines: &[Line], height: usize) -> Body {
        let mut body = self.scroll.show(lines, height);
        if !body.hidden.is_empty() {
            let key = if self.scroll.is_at_end() {
                "Up"
            } else {
                "Down"
            };
            body.hidden.push(format!(" (Page {key})"), Style::Dim);
        }
        body
    }

    fn answer_pane(&mut self, room: Size) -> Body {
        let mut advice = self.remark_lines(room.width);
        let (lines, row, column) = match &self.picker {
            Some(picker) if self.picking => {
                let (lines, row) = picker.show(room);
                (lines, row, None)
            }
            _ => {
                if let Some(how) = self.typing_advice().filter(|_| advice.is_empty()) {
                    advice = Line::styled(how, Style::Dim).wrap(room.width);
                }
                let (lines, (column, row)) = self.editor.show(room.width);
                (lines, row, Some(column))
            }
        };
        advice.truncate(room.height - 1);
        let height = room.height - advice.len();
        self.answer_scroll.keep_in_sight(row, height);
        let mut body = self.answer_scroll.show(&lines, height);
        body.lines.extend(advice);
        let column = column.filter(|_| matches!(self.phase, Phase::Answering));
        body.cursor = column.map(|column| (column, row - self.answer_scroll.top()));
        body
    }

    fn typing_advice(&self) -> Option<&'static str> {
        if matches!(self.phase, Phase::Paused) {
            return Some("Typing is on hold. Press one of the keys below.");
        }
        match self.editor.text().trim() {
            "" => Some("Type each printed line on a line of its own, in order."),
            "?" | "help" | "hint" | "skip" | "quit" | "exit" | "q" | ":q" => {
                Some("Press Esc first for a hint, or to skip or quit.")
            }
            _ => None,
        }
    }

    fn remark_lines(&self, width: usize) -> Vec<Line> {
        let remarks = self.remark.iter();
        remarks
            .flat_map(|it| Line::styled(it, Style::Warning).wrap(width))
            .collect()
    }

    fn hints_taken(&self, width: usize) -> Vec<Line> {
        let all = &self.key.program().front.hints;
        standing::hints(&all[..self.hints], all.len(), width)
    }

    /// Partial credit means nothing here, where an exercise is tried until it is solved.
    fn feedback(&self, grade: &Grade, width: usize) -> Vec<Line> {
        let verdict = match self.role {
            _ if self.is_right() => return feedback::lines(grade, width),
            Role::Guess => {
                Line::styled("Not this time.", Style::Bad).plain(" The lesson goes on to explain.")
            }
            Role::Scored(_) => Line::styled("Not yet.", Style::Bad),
        };
        spaced([verdict.wrap(width), feedback::reasons(grade, width)])
    }

    /// The feedback or, once there is nothing left to give away, the explanation.
    fn result(&self, width: usize) -> Vec<Line> {
        let front = &self.key.program().front;
        let (verdict, run) = match &self.phase {
            Phase::Marked(grade) => (self.feedback(grade, width), &*grade.compared),
            _ => (Vec::new(), self.key.usual()),
        };
        if matches!(self.phase, Phase::Marked(_)) && !self.is_right() {
            return spaced([self.remark_lines(width), verdict]);
        }
        let label = vec![Line::styled("It prints:", Style::Dim)];
        let title = front.title.iter();
        let title = title.flat_map(|title| Line::styled(title, Style::Emphasis).wrap(width));
        let explanation = lesson::markdown(front.explanation.as_deref().unwrap_or(""), width);
        spaced([
            verdict,
            title.chain(explanation).collect(),
            [label, lesson::output(run.texts(), width)].concat(),
        ])
    }
}

/// Leaves out the blank lines of a program that is too long for `height` rows with them.
fn squeezed(mut lines: Vec<Line>, height: usize) -> Vec<Line> {
    if lines.len() > height {
        // All that a blank line of code holds is its number.
        lines.retain(|line| {
            line.to_string().trim().parse::<usize>().is_err() || line.spans().len() > 1
        });
    }
    lines
}
