//! What a learner can ask of the tutor, and what a front end must do in return.

use engine::Program;
use serde::{Deserialize, Serialize};

/// Something that the learner wants. One that means nothing on the open page is ignored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// Go on: to a lesson's next question, past an answered question, or from a summary.
    Next,
    /// Leave a question unanswered, or the rest of a lesson unread.
    Skip,
    /// Close a page that was opened over another.
    Back,
    Open(Place),
    /// Forget the progress in a lesson or an exercise. The front end asks first.
    Reset(Place),
    ShowContents,
    ShowSummary,
    /// Look back at the lesson of this question.
    ShowLesson,
    /// Clear the notices and the remark, as every other intent also does.
    Dismiss,

    /// This many seconds have passed since the tutor was opened. While the score is
    /// [timed](crate::view::Score::Timed), send it each second and before each answer.
    Clock(u64),
    /// End a round early, and see the report on it so far.
    Finish,

    /// Grade a typed prediction, or the code for a challenge.
    Submit(String),
    /// Change from typing to picking lines, or back.
    SwitchInput,
    /// Add the choice with this [`id`](crate::view::Choice::id) to the prediction.
    Pick(usize),
    /// Put the last pick back.
    Unpick,
    /// Grade the picks. Any choices that are left are said never to print.
    SubmitPicks,
    /// Answer again, from the first wrong line.
    Retry,
    /// Go back to the whole of a wrong answer.
    Edit,
    Hint,
    /// Give up, and see the answer.
    Reveal,
    /// Answer the short question that tells which of two beliefs led to a wrong answer.
    TellApart,
    /// Step through the run, from the mistake if there is one.
    Trace,
}

/// A lesson, or one of its exercises or challenges, by id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub lesson: String,
    pub exercise: Option<String>,
}

/// What a front end must do after an intent, besides showing the new view.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Trace(Box<Replay>),
    /// There is nothing more to ask.
    Finished,
    Failed(Problem),
}

/// A run to step through.
#[derive(Debug, Serialize)]
pub struct Replay {
    pub program: Program,
    /// Which way each of its races goes.
    pub plan: Vec<usize>,
    /// What `Math.random` gives, if chance decides the order.
    pub draws: Option<Vec<f64>>,
    /// The index of the printed line to start at.
    pub line: usize,
}

/// Something that the tutor cannot do.
#[derive(Debug, Clone, PartialEq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    /// What to do about it.
    pub hint: String,
}

impl From<course::CourseError> for Problem {
    fn from(error: course::CourseError) -> Self {
        let (message, hint) = (error.to_string(), error.hint());
        Self { message, hint }
    }
}

impl From<grader::KeyError> for Problem {
    fn from(error: grader::KeyError) -> Self {
        let (message, hint) = (error.to_string(), error.hint());
        Self { message, hint }
    }
}

impl From<grader::PasteError> for Problem {
    fn from(error: grader::PasteError) -> Self {
        let (message, hint) = (error.to_string(), error.hint());
        Self { message, hint }
    }
}

impl From<engine::ProgramError> for Problem {
    fn from(error: engine::ProgramError) -> Self {
        let (message, hint) = (error.to_string(), error.hint().to_string());
        Self { message, hint }
    }
}
