//! Practice on the full screen: one fresh exercise after another.

use super::Source;
use crate::tutor::layout::Border;
use crate::tutor::question::{Leave, Question, Role};
use crate::tutor::{App, Flow, Input, Picture, Size};
use anyhow::Result;
use engine::Options;
use render::text::Line;

pub struct Drill {
    pub source: Source,
    options: Options,
    count: Option<usize>,
    question: Question,
    title: String,
    notices: Vec<String>,
    solved: usize,
    /// Why it ended early, if it did.
    pub failure: Option<anyhow::Error>,
}

impl Drill {
    pub fn new(mut source: Source, options: Options, count: Option<usize>) -> Result<Self> {
        let (question, title) = next_question(&mut source, &options)?;
        let notices = source.progress.take_notices();
        Ok(Self {
            source,
            options,
            count,
            question,
            title,
            notices,
            solved: 0,
            failure: None,
        })
    }

    pub fn solved(&self) -> usize {
        self.solved + usize::from(self.question.is_right())
    }

    fn go_on(&mut self) -> Flow {
        if self.count.is_some_and(|count| self.source.made >= count) {
            return Flow::Quit;
        }
        match next_question(&mut self.source, &self.options) {
            Ok(next) => {
                self.solved = self.solved();
                (self.question, self.title) = next;
                self.notices.clear();
                Flow::Stay
            }
            Err(error) => {
                self.failure = Some(error);
                Flow::Quit
            }
        }
    }
}

/// The title says nothing of the aim, which would be a clue.
fn next_question(source: &mut Source, options: &Options) -> Result<(Question, String)> {
    let (exercise, _) = source.next()?;
    let question = Question::new(
        &exercise.program,
        options,
        Role::Scored(None),
        &source.progress,
    )?;
    Ok((
        question,
        format!("Practice {} · level {}", source.made, exercise.level),
    ))
}

impl App for Drill {
    fn picture(&mut self, size: Size) -> Picture {
        let border = Border {
            title: self.title.clone(),
            notices: &self.notices,
            bar: Line::from(format!("{} solved", self.solved())),
            keys: self.question.keys(),
        };
        border.around(size, |size| self.question.body(size))
    }

    fn handle(&mut self, input: &Input) -> Flow {
        let leave = self.question.handle(input, &mut self.source.progress);
        self.notices.extend(self.source.progress.take_notices());
        match leave {
            Some(Leave::Next | Leave::Skip) => self.go_on(),
            Some(Leave::Quit) => Flow::Quit,
            Some(Leave::Trace(replay)) => Flow::Trace(replay),
            Some(Leave::Lesson | Leave::List) | None => Flow::Stay,
        }
    }
}
