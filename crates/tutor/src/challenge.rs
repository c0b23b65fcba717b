//! A learner's way through a challenge. It has the same record as an exercise.

use crate::view::{Hints, Row};
use crate::{Intent, Outcome, Progress, Step, Tally};
use course::{Brief, Challenge, CourseError, Lesson};
use grader::challenge::{Extent, Report};
use serde::Serialize;

/// Code to write or to fix. The front end holds the code, and submits it.
#[derive(Debug, Clone, Serialize)]
pub struct ChallengeView {
    pub id: String,
    pub title: String,
    /// In Markdown.
    pub statement: String,
    pub starter: String,
    /// The starter with the statement above it, for a front end that works on files.
    pub starter_file: String,
    pub hints: Hints,
    /// The code that was last submitted, and the verdict on it.
    pub attempt: Option<(String, Report)>,
    /// The model solutions in Markdown, once it is solved.
    pub discussion: Option<String>,
    /// Whether it is part of an interview.
    pub is_test: bool,
}

/// The open page of a challenge.
pub(crate) struct Workbench<'a> {
    challenge: &'a Challenge,
    brief: &'a Brief,
    attempt: Option<(String, Report)>,
    is_test: bool,
}

impl<'a> Workbench<'a> {
    pub fn new(challenge: &'a Challenge, is_test: bool) -> Result<Box<Self>, CourseError> {
        Ok(Box::new(Self {
            challenge,
            brief: challenge.brief()?,
            attempt: None,
            is_test,
        }))
    }

    /// Returns whether the learner is done with it.
    pub fn act(&mut self, intent: Intent, progress: &mut Progress<'_>) -> bool {
        let id = &self.challenge.id;
        match intent {
            Intent::Submit(code) => {
                let report = self.brief.checker.check(id, &code, Extent::Everything);
                if !report.is_in_doubt {
                    progress.record_solution(self.challenge, &report);
                }
                self.attempt = Some((code, report));
            }
            Intent::Hint if !self.is_test => drop(progress.take_challenge_hint(self.challenge)),
            Intent::Next => return progress.exercise(id).solved,
            Intent::Skip => {
                if !self.is_test {
                    progress.record_skip(id);
                }
                return true;
            }
            _ => {}
        }
        false
    }

    pub fn view(&self, progress: &Progress<'_>) -> ChallengeView {
        let (brief, id) = (self.brief, &self.challenge.id);
        let hints = if self.is_test { &[] } else { &brief.hints[..] };
        ChallengeView {
            id: id.clone(),
            title: brief.title.clone(),
            statement: brief.statement.clone(),
            starter: brief.starter.text.clone(),
            starter_file: starter_file(brief),
            hints: Hints::first(progress.exercise(id).hints, hints),
            attempt: self.attempt.clone(),
            discussion: progress.earned_discussion(self.challenge).map(String::from),
            is_test: self.is_test,
        }
    }
}

impl<'a> Progress<'a> {
    /// The first challenge of a lesson that is neither solved nor skipped.
    pub(crate) fn open_challenge(&self, lesson: &'a Lesson) -> Option<&'a Challenge> {
        let is_open = |challenge: &&Challenge| {
            let record = self.exercise(&challenge.id);
            !record.solved && !record.skipped
        };
        // Putting challenges in order means parsing them, which a finished lesson is spared.
        lesson.unordered_challenges().iter().find(is_open)?;
        lesson.challenges().into_iter().find(is_open)
    }

    pub fn challenge_tally(&self) -> Tally {
        self.tally_of(self.course().unordered_challenges().map(|it| &it.id))
    }

    pub(crate) fn challenge_row(&self, challenge: &Challenge) -> Row {
        Row {
            place: Step::Write(challenge).place(),
            name: challenge.id.clone(),
            status: Some(self.status(&challenge.id, challenge.brief().is_err())),
            detail: Some(format!("challenge: {}", challenge.title())),
        }
    }

    pub fn record_solution(&mut self, challenge: &Challenge, report: &Report) {
        let outcome = match report.is_correct() {
            true => Outcome::Right {
                refutes: Vec::new(),
            },
            false => Outcome::Wrong {
                beliefs: Vec::new(),
            },
        };
        self.record_answer(Some(&challenge.id), outcome);
    }

    /// The model solutions and their discussion, which are held back until it is solved.
    pub fn earned_discussion<'c>(&self, challenge: &'c Challenge) -> Option<&'c str> {
        let brief = challenge.brief().ok()?;
        (self.exercise(&challenge.id).solved).then_some(&brief.discussion)
    }

    /// The hints that have been taken, with one more than last time.
    pub fn take_challenge_hint(&mut self, challenge: &Challenge) -> Result<Hints, CourseError> {
        Ok(self.take_next_hint(&challenge.id, &challenge.brief()?.hints))
    }
}

/// The file that a learner starts from: the statement as a comment, and then the starter.
pub fn starter_file(brief: &Brief) -> String {
    const WIDTH: usize = 76;
    let statement = render::lesson::markdown(&brief.statement, WIDTH);
    let mut text = format!("// {}\n//\n", brief.title);
    for line in statement {
        let words: String = line.spans().iter().map(|span| &*span.text).collect();
        text += format!("// {words}").trim_end();
        text.push('\n');
    }
    format!("{text}\n{}", brief.starter.text)
}
