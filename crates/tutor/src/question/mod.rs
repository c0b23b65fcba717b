//! One program to predict: answering, feedback, hints and another try.

mod pasted;
mod picker;

use crate::diagnosis::{self, Diagnosis};
use crate::feedback::Feedback;
use crate::view::{Debrief, Draft, Hints, QuestionView, Solution, Stage};
use crate::{Intent, Problem, Progress, Replay};
use engine::{Options, Program, Run};
use fastrand::Rng;
use grader::{Grade, Key, KeyError, Verdict};
use pasted::Pasted;
use picker::Picker;
use render::lesson::Listing;

/// How many wrong answers it takes before the learner may see the right one.
const MISSES_TO_REVEAL: usize = 2;

/// What a question is for, which decides what is recorded.
#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    /// The exercise with this id.
    Exercise(String),
    /// The exercise with this id, asked again after a miss.
    Review(String),
    /// It takes one answer, with no help. The round decides what that does to the exercise.
    Test(Option<String>),
    /// A program from outside the course. Only its first answer counts.
    Practice,
    /// A guess before a lesson's explanation. It is not held against anyone.
    Guess,
}

/// How the learner leaves a question.
pub enum Leave {
    /// They are done with it, rightly or wrongly.
    Next,
    Skip,
    Trace(Box<Replay>),
    /// For a moment, to answer this.
    TellApart(Box<Program>),
}

enum Phase {
    Answering,
    Marked(Box<Grade>),
    /// The learner has asked for the answer.
    Revealed,
}

pub struct Question {
    key: Key,
    pasted: Option<Box<Pasted>>,
    /// What to know before answering.
    advice: Option<&'static str>,
    role: Role,
    phase: Phase,
    draft: Draft,
    /// Made when it is first wanted.
    picker: Option<Picker>,
    is_picking: bool,
    hints_taken: usize,
    misses: usize,
    first_verdict: Option<Verdict>,
    may_tell_apart: bool,
    remark: Option<String>,
}

impl Question {
    pub fn new(
        program: &Program,
        options: &Options,
        role: Role,
        progress: &Progress<'_>,
    ) -> Result<Self, KeyError> {
        Ok(Self::with_key(Key::new(program, options)?, role, progress))
    }

    /// A question on code as somebody pasted it, which gets its key with each answer.
    pub fn pasted(
        program: &Program,
        options: &Options,
        progress: &Progress<'_>,
    ) -> Result<Self, Problem> {
        let pasted = Pasted::new(program, options);
        let (key, advice) = pasted.sample_key()?;
        Ok(Self {
            pasted: Some(Box::new(pasted)),
            advice,
            ..Self::with_key(key, Role::Practice, progress)
        })
    }

    fn with_key(key: Key, role: Role, progress: &Progress<'_>) -> Self {
        let record = role.exercise().map(|id| progress.exercise(id));
        // Someone who comes back to a solved exercise wants to try it unaided.
        let is_resumed = matches!(role, Role::Exercise(_));
        let record = record
            .filter(|it| is_resumed && !it.solved)
            .unwrap_or_default();
        let lesson = role.exercise().and_then(|id| progress.lesson_of(id));
        Self {
            key: key.in_lesson(lesson),
            pasted: None,
            advice: None,
            // A guess comes before its lesson, and is not held against anyone.
            may_tell_apart: role != Role::Guess,
            role,
            phase: Phase::Answering,
            draft: Draft::default(),
            picker: None,
            is_picking: false,
            hints_taken: record.hints,
            misses: record.attempts as usize,
            first_verdict: None,
            remark: None,
        }
    }

    /// Whether the learner is picking lines, and not typing them.
    pub fn is_picking(&self) -> bool {
        self.is_picking
    }

    /// Changes to picking, if this program has lines to shuffle.
    pub fn start_picking(&mut self, random: &mut Rng) {
        if self.is_test() {
            return;
        }
        self.picker = (self.picker.take()).or_else(|| Picker::new(&self.key, random));
        self.is_picking = self.picker.is_some();
    }

    /// Whether the answer that is being shown is a right one.
    pub fn is_right(&self) -> bool {
        matches!(&self.phase, Phase::Marked(grade) if grade.mark.verdict.is_right())
    }

    /// The id of the exercise that it is, if any.
    pub fn exercise(&self) -> Option<&str> {
        self.role.exercise()
    }

    pub fn first_verdict(&self) -> Option<Verdict> {
        self.first_verdict
    }

    /// What a test holds back until its end.
    pub fn debrief(&self) -> Debrief {
        let grade = match &self.phase {
            Phase::Marked(grade) => Some(grade),
            Phase::Answering | Phase::Revealed => None,
        };
        Debrief {
            listing: Listing::question(self.key.program()),
            feedback: grade.map(|grade| Feedback {
                detail: None,
                diagnosis: Diagnosis::told(&grade.mark.diagnosis),
                ..Feedback::new(grade)
            }),
            solution: self.solution(grade.map_or(self.key.usual(), |it| &it.compared)),
        }
    }

    fn is_test(&self) -> bool {
        matches!(self.role, Role::Test(_))
    }

    pub fn clear_remark(&mut self) {
        self.remark = None;
    }

    pub fn act(
        &mut self,
        intent: Intent,
        progress: &mut Progress<'_>,
        random: &mut Rng,
    ) -> Option<Leave> {
        let is_answering = matches!(self.phase, Phase::Answering);
        let is_over = self.is_right() || matches!(self.phase, Phase::Revealed);
        let may_go_on = is_over || (self.role == Role::Guess && !is_answering);
        let may_reveal = self.may_reveal();
        let is_test = self.is_test();
        let picker = (self.picker.as_mut()).filter(|_| is_answering && self.is_picking);
        match (intent, picker) {
            (Intent::Submit(text), _) if is_test => {
                self.submit(&text, progress);
                return self.first_verdict.map(|_| Leave::Next);
            }
            (Intent::Skip, _) if is_test => return Some(Leave::Skip),
            (Intent::Hint, _) if is_test => self.remark = Some("A test has no hints.".into()),
            _ if is_test => {}
            (Intent::TellApart, _) => return self.tell_apart(),
            (Intent::Pick(id), Some(picker)) => picker.pick(id),
            (Intent::Unpick, Some(picker)) => picker.unpick(),
            (Intent::SubmitPicks, Some(picker)) => {
                let prediction = picker.prediction()?;
                self.submit(&prediction, progress);
            }
            (Intent::Submit(text), _) if is_answering => self.submit(&text, progress),
            (Intent::SwitchInput, _) if is_answering => self.switch_input(random),
            (Intent::Next, _) if may_go_on => return Some(Leave::Next),
            (Intent::Trace, _) if !is_answering => return Some(Leave::Trace(self.replay())),
            (Intent::Retry, _) if !is_answering => self.retry(),
            (Intent::Edit, _) if !is_over => self.phase = Phase::Answering,
            (Intent::Hint, _) if !is_over => self.take_hint(progress),
            (Intent::Reveal, _) if !is_over && may_reveal => {
                self.record_skip(progress);
                self.phase = Phase::Revealed;
            }
            (Intent::Skip, _) if !is_over => {
                self.record_skip(progress);
                return Some(Leave::Skip);
            }
            _ => {}
        }
        None
    }

    pub fn view(&self) -> QuestionView {
        let stage = match (&self.phase, &self.picker) {
            (Phase::Answering, Some(picker)) if self.is_picking => Stage::Picking(picker.view()),
            (Phase::Answering, _) => Stage::Typing,
            (Phase::Marked(grade), _) if self.is_right() => {
                Stage::Right(Feedback::new(grade), self.solution(&grade.compared))
            }
            (Phase::Marked(grade), _) => Stage::Wrong(self.feedback_on_miss(grade)),
            (Phase::Revealed, _) => Stage::Revealed(self.solution(self.key.usual())),
        };
        let advice = self
            .advice
            .filter(|_| matches!(self.phase, Phase::Answering));
        let printed = self.key.usual().lines.iter();
        let lengths = printed.map(|line| line.text.chars().count());
        QuestionView {
            listing: match self.role {
                Role::Guess => Listing::example(self.key.program()),
                _ => Listing::question(self.key.program()),
            },
            stage,
            draft: self.draft.clone(),
            hints: self.hints(),
            remark: self.remark.clone().or(advice.map(Into::into)),
            is_guess: self.role == Role::Guess,
            is_test: self.is_test(),
            is_in_course: matches!(self.role, Role::Exercise(_) | Role::Guess),
            may_reveal: self.may_reveal(),
            longest_line: lengths.max().unwrap_or(0),
        }
    }

    /// Partial credit means nothing here, where a question is tried until it is solved.
    fn feedback_on_miss(&self, grade: &Grade) -> Feedback {
        let (headline, detail) = match self.role {
            Role::Guess => ("Not this time.", Some("The lesson goes on to explain.")),
            _ => ("Not yet.", None),
        };
        let mut feedback = Feedback {
            headline,
            detail: detail.map(Into::into),
            ..Feedback::new(grade)
        };
        if !self.may_tell_apart && matches!(feedback.diagnosis, Some(Diagnosis::Question { .. })) {
            feedback.diagnosis = Diagnosis::told(&grade.mark.diagnosis);
        }
        feedback
    }

    fn tell_apart(&self) -> Option<Leave> {
        let Phase::Marked(grade) = &self.phase else {
            return None;
        };
        let (_, parting) = diagnosis::parting(&grade.mark.diagnosis)?;
        (self.may_tell_apart).then(|| Leave::TellApart(Box::new(parting.program)))
    }

    /// Keeps it from leading to a question of its own, so that there is an end to them.
    pub fn ask_no_further(&mut self) {
        self.may_tell_apart = false;
    }

    /// Weighs a wrong answer again, now that the question that parts two beliefs is behind us.
    pub fn reconsider(&mut self, progress: &Progress<'_>) {
        if let Phase::Marked(grade) = &mut self.phase {
            grade.mark.diagnose_for(&progress.profile());
        }
        self.ask_no_further();
    }

    fn solution(&self, run: &Run) -> Solution {
        let front = &self.key.program().front;
        Solution {
            title: front.title.clone(),
            explanation: front.explanation.clone(),
            output: run.texts().into_iter().map(Into::into).collect(),
        }
    }

    fn switch_input(&mut self, random: &mut Rng) {
        if std::mem::take(&mut self.is_picking) {
            return;
        }
        self.start_picking(random);
        if !self.is_picking {
            self.remark = Some("There is nothing to shuffle here, so type it.".into());
        }
    }

    fn submit(&mut self, text: &str, progress: &mut Progress<'_>) {
        if text.trim().is_empty() && !printed_lines(self.key.usual()).is_empty() {
            return self.remark = Some("Type the first line that it prints.".into());
        }
        let text = match self.pasted.as_ref().map(|pasted| pasted.key_for(text)) {
            Some(Ok((key, text))) => {
                self.key = key;
                text
            }
            Some(Err(problem)) => return self.remark = Some(format!("Not graded: {problem}.")),
            None => text,
        };
        let graded = match &self.role {
            Role::Exercise(id) | Role::Review(id) => {
                progress.grade_and_record(&self.key, text, Some(id))
            }
            // Progress cannot tell a second try from a first at a program with no id.
            Role::Practice | Role::Test(_) if self.first_verdict.is_none() => {
                progress.grade_practice(&self.key, text)
            }
            Role::Practice | Role::Test(_) | Role::Guess => progress.grade(&self.key, text),
        };
        let grade = match graded {
            Ok(grade) => grade,
            Err(error) => return self.remark = Some(format!("Not graded: {error}.")),
        };
        self.first_verdict.get_or_insert(grade.mark.verdict);
        self.misses += usize::from(!grade.mark.verdict.is_right());
        self.phase = Phase::Marked(Box::new(grade));
    }

    /// Goes back to answering, with the lines before the first mistake in place.
    fn retry(&mut self) {
        let mut lines = Vec::new();
        if let Phase::Marked(grade) = &self.phase {
            lines = printed_lines(&grade.compared);
            lines.truncate(grade.mark.first_difference.unwrap_or(0));
        }
        if let Some(picker) = &mut self.picker {
            picker.keep(if self.is_picking { lines.len() } else { 0 });
        }
        let number = self.draft.number + 1;
        self.draft = Draft { number, lines };
        self.phase = Phase::Answering;
    }

    fn hints(&self) -> Hints {
        match self.is_test() {
            true => Hints::default(),
            false => Hints::first(self.hints_taken, &self.key.program().front.hints),
        }
    }

    fn take_hint(&mut self, progress: &mut Progress<'_>) {
        if !self.hints().has_more() {
            return self.remark = Some("There are no more hints.".into());
        }
        self.hints_taken += 1;
        if let Some(id) = self.role.exercise() {
            progress.record_hints(id, self.hints_taken);
        }
        if let Phase::Marked(_) = self.phase {
            self.retry();
        }
    }

    fn may_reveal(&self) -> bool {
        self.misses >= MISSES_TO_REVEAL && self.role != Role::Guess
    }

    fn record_skip(&self, progress: &mut Progress<'_>) {
        if let Role::Exercise(id) = &self.role {
            progress.record_skip(id);
        }
    }

    fn replay(&self) -> Box<Replay> {
        let (run, line) = match &self.phase {
            Phase::Marked(grade) => (&*grade.compared, grade.differing_line),
            _ => (self.key.usual(), None),
        };
        Box::new(Replay {
            program: self.key.program().clone(),
            plan: run.plan(),
            draws: self.key.options().draws.clone(),
            line: line.unwrap_or(0),
        })
    }
}

impl Role {
    fn exercise(&self) -> Option<&str> {
        match self {
            Self::Exercise(id) | Self::Review(id) => Some(id),
            Self::Test(id) => id.as_deref(),
            Self::Practice | Self::Guess => None,
        }
    }
}

/// The lines that a prediction must hold. Blank ones do not count.
fn printed_lines(run: &Run) -> Vec<String> {
    grader::visible(run).map(|(_, text)| text.into()).collect()
}
