//! One question that stands alone and leaves no record: a shared program, or a lesson's
//! question on a page that shows the whole lesson at once.

use crate::question::{Leave, Question, Role};
use crate::view::QuestionView;
use crate::{Day, Effect, Intent, Problem, Progress};
use course::Course;
use engine::{Options, Program};
use fastrand::Rng;

pub struct Puzzle<'a> {
    question: Question,
    /// It is never saved.
    progress: Progress<'a>,
    random: Rng,
}

impl<'a> Puzzle<'a> {
    /// `is_in_lesson` says that the text after it explains the answer.
    pub fn new(
        program: &Program,
        is_in_lesson: bool,
        course: &'a Course,
        options: &Options,
        seed: u64,
    ) -> Result<Self, Problem> {
        let progress = Progress::in_memory(course, Day(0));
        let mut question = match is_in_lesson {
            // As in `Fence::program`, a lesson's usual host is no assumption.
            true => {
                let program = program.clone().with_host(program.host);
                Question::new(&program, options, Role::Guess, &progress)?
            }
            false => Question::pasted(program, options, &progress)?,
        };
        question.ask_no_further();
        Ok(Self {
            question,
            progress,
            random: Rng::with_seed(seed),
        })
    }

    /// There is no other page, so an intent that would leave this one does nothing.
    pub fn act(&mut self, intent: Intent) -> Option<Effect> {
        self.question.clear_remark();
        match (self.question).act(intent, &mut self.progress, &mut self.random)? {
            Leave::Trace(replay) => Some(Effect::Trace(replay)),
            _ => None,
        }
    }

    pub fn view(&self) -> QuestionView {
        self.question.view()
    }
}
