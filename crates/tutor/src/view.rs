//! What a learner sees, as plain data. It holds nothing that they may not see yet, and says
//! nothing of keys, widths or colours. In a sentence, code stands between backticks.

pub use crate::challenge::ChallengeView;

use crate::feedback::Feedback;
use crate::{Place, Problem, Tally};
use grader::Verdict;
use render::lesson::Listing;
use serde::Serialize;

/// The open page, and what goes round it.
#[derive(Debug, Clone, Serialize)]
pub struct View {
    /// It stays the same until the page is closed, so a front end can keep a draft or a
    /// scroll position under it.
    pub page_id: u64,
    /// Whether the page lies over another, which [`Intent::Back`](crate::Intent::Back) uncovers.
    pub can_go_back: bool,
    pub title: String,
    pub notices: Vec<String>,
    pub score: Score,
    pub content: Content,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Score {
    Course(Tally),
    /// In practice or a review.
    Practice {
        solved: usize,
    },
    Timed {
        seconds_left: u64,
    },
    /// A test says nothing of how it is going until its report.
    Hidden,
}

impl Score {
    pub fn solved(self) -> usize {
        match self {
            Self::Course(Tally { solved, .. }) | Self::Practice { solved } => solved,
            Self::Timed { .. } | Self::Hidden => 0,
        }
    }
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    Lesson(LessonView),
    Question(Box<QuestionView>),
    Challenge(Box<ChallengeView>),
    Contents(ContentsView),
    Summary(SummaryView),
    Report(ReportView),
    /// A lesson or exercise that cannot be used.
    Broken(Problem),
}

/// A lesson, up to the first program that the learner has yet to predict.
#[derive(Debug, Clone, Default, Serialize)]
pub struct LessonView {
    pub parts: Vec<LessonPart>,
    /// Whether the last part is a program to predict. If not, this is the whole lesson.
    pub awaits_guess: bool,
    /// The index of the part to read on from: the program that was last predicted.
    pub resume_at: Option<usize>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LessonPart {
    Markdown(String),
    /// Markdown that is folded away under a summary.
    Fold {
        summary: String,
        markdown: String,
    },
    /// It has no output until it has been predicted.
    Program {
        listing: Listing,
        output: Option<Output>,
    },
    BrokenProgram {
        listing: Listing,
        reason: String,
    },
}

/// What a program in a lesson prints.
#[derive(Debug, Clone, Serialize)]
pub struct Output {
    pub praise: Option<&'static str>,
    pub heading: &'static str,
    pub lines: Vec<String>,
}

/// A program to predict.
#[derive(Debug, Clone, Serialize)]
pub struct QuestionView {
    pub listing: Listing,
    pub stage: Stage,
    pub draft: Draft,
    pub hints: Hints,
    /// Why the last intent did nothing.
    pub remark: Option<String>,
    /// Whether it is a guess within a lesson, which is not scored and need not be right.
    pub is_guess: bool,
    /// Whether it takes one answer and gives no feedback, hints or lines to pick.
    pub is_test: bool,
    /// Whether there is a lesson and a list to go to.
    pub is_in_course: bool,
    pub may_reveal: bool,
    /// The characters in the longest printed line, for leaving room to answer.
    pub longest_line: usize,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Typing,
    Picking(Picks),
    Wrong(Feedback),
    Right(Feedback, Solution),
    Revealed(Solution),
}

/// The lines that a typed answer starts from. The front end holds what is typed after them.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Draft {
    /// It goes up each time that the answer is to be started again from `lines`.
    pub number: usize,
    pub lines: Vec<String>,
}

/// A prediction that is being put together from shuffled lines. Some may never print.
#[derive(Debug, Clone, Serialize)]
pub struct Picks {
    pub picked: Vec<String>,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Choice {
    /// Its place in the shuffle, from 0, which it keeps while others are picked.
    pub id: usize,
    pub text: String,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Hints {
    pub taken: Vec<String>,
    pub total: usize,
}

impl Hints {
    /// The first `count` hints of `all`, or every one if there are fewer.
    pub fn first(count: usize, all: &[String]) -> Self {
        Self {
            taken: all.iter().take(count).cloned().collect(),
            total: all.len(),
        }
    }

    pub fn has_more(&self) -> bool {
        self.taken.len() < self.total
    }
}

/// What is held back until a question is over. Even a title may be a clue.
#[derive(Debug, Clone, Serialize)]
pub struct Solution {
    pub title: Option<String>,
    /// In Markdown.
    pub explanation: Option<String>,
    pub output: Vec<String>,
}

/// Every lesson, each followed by its exercises.
#[derive(Debug, Clone, Serialize)]
pub struct ContentsView {
    pub rows: Vec<Row>,
    /// The index of the row that was last opened.
    pub current: usize,
}

#[derive(Debug, Clone, Serialize)]
pub struct Row {
    pub place: Place,
    pub name: String,
    /// `None` for a lesson.
    pub status: Option<Status>,
    /// A lesson's length and score, or an exercise's title once it is solved.
    pub detail: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    ToDo,
    Tried,
    Skipped,
    Solved,
    Broken,
}

/// The page between lessons: how it has gone, and what is next.
#[derive(Debug, Clone, Serialize)]
pub struct SummaryView {
    pub headline: String,
    /// The rule of the lesson that has ended, in Markdown.
    pub rule: Option<String>,
    /// Each after its label.
    pub tallies: Vec<(&'static str, Tally)>,
    pub up_next: UpNext,
    pub beliefs: Vec<RecurringBelief>,
    /// How many beliefs are suspected on evidence too thin to name them.
    pub suspected: usize,
    /// The claims of the beliefs that came back, and have since been retired.
    pub retired: Vec<&'static str>,
    /// How many questions are due for review.
    pub due: usize,
    pub days_to_next_review: Option<u64>,
}

/// The end of a placement, a review or an interview.
#[derive(Debug, Clone, Serialize)]
pub struct ReportView {
    pub headline: String,
    pub remarks: Vec<String>,
    /// Where a placement says to start. [`Intent::Next`](crate::Intent::Next) goes there.
    pub start: Option<Place>,
    /// How many first answers were right, out of how many questions.
    pub right: usize,
    pub total: usize,
    /// One for each question that was reached.
    pub answers: Vec<AnswerView>,
    pub beliefs: Vec<RecurringBelief>,
}

#[derive(Debug, Clone, Serialize)]
pub struct AnswerView {
    /// `None` for a program that was made for the occasion.
    pub exercise: Option<String>,
    /// Of the first answer, if there was one.
    pub verdict: Option<Verdict>,
    /// How long it took, in an interview.
    pub seconds: Option<u64>,
    pub debrief: Option<Debrief>,
}

/// All that an interview held back about one question.
#[derive(Debug, Clone, Serialize)]
pub struct Debrief {
    pub listing: Listing,
    /// `None` if it was not answered.
    pub feedback: Option<Feedback>,
    pub solution: Solution,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum UpNext {
    Lesson {
        name: String,
        minutes: Option<u32>,
        /// Whether the core track has just ended, so that this is a good place to stop.
        is_optional: bool,
    },
    /// Only this many skipped exercises are left.
    Skipped(usize),
    Nothing,
}

/// A false belief that keeps coming back.
#[derive(Debug, Clone, Serialize)]
pub struct RecurringBelief {
    pub id: &'static str,
    pub claim: &'static str,
    pub truth: &'static str,
    /// On how many programs it has explained the answer.
    pub times: u32,
    /// The id of the built-in lesson to reread.
    pub lesson: &'static str,
}
