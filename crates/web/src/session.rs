//! A tutor or a single question that a page has open.

use crate::playground::Replay;
use crate::server::options;
use crate::source::Source;
use serde::Deserialize;
use serde_json::{Value, json};
use tutor::view::Content;
use tutor::{Effect, Intent, Mode, Practice, Problem, Progress, Puzzle, Step, Tutor};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    /// Where the learner stopped.
    Course,
    Lesson(String),
    /// An exercise or a challenge.
    Exercise(String),
    Practice,
    Placement,
    Review,
    Interview {
        minutes: u32,
    },
    /// A question within a lesson.
    Guess(Source),
    /// A program from the playground or a link.
    Puzzle(Source),
}

pub enum Session {
    Tutor(Box<Tutor<'static>>),
    Puzzle(Box<Puzzle<'static>>),
}

impl Session {
    pub fn open(opening: Opening, progress: Progress<'static>, seed: u64) -> Result<Self, Problem> {
        let course = progress.course();
        let at = |progress, step: Step<'_>| {
            let mut tutor = Tutor::course(progress, options(), seed);
            tutor.act(Intent::Open(step.place()));
            tutor
        };
        let round = |progress, mode| Tutor::round(progress, options(), seed, mode);
        let alone = |source: Source, is_in_lesson| {
            let program = source.to_predict()?;
            let puzzle = Puzzle::new(&program, is_in_lesson, course, &options(), seed)?;
            Ok(Self::Puzzle(Box::new(puzzle)))
        };
        Ok(Self::Tutor(Box::new(match opening {
            Opening::Course => Tutor::course(progress, options(), seed),
            Opening::Lesson(id) => at(progress, Step::Read(course.lesson(&id)?)),
            Opening::Exercise(id) => match course.find_challenge(&id) {
                Some(challenge) => at(progress, Step::Write(challenge)),
                None => at(progress, Step::Solve(course.exercise(&id)?)),
            },
            Opening::Practice => {
                let (practice, count) = (Box::new(Practice::adaptive(seed)), None);
                round(progress, Mode::Practice { practice, count })?
            }
            Opening::Placement => round(progress, Mode::Placement)?,
            Opening::Review => round(progress, Mode::Review)?,
            Opening::Interview { minutes } => {
                let minutes = minutes.clamp(1, tutor::MAX_INTERVIEW_MINUTES);
                round(progress, Mode::Interview { minutes })?
            }
            Opening::Guess(source) => return alone(source, true),
            Opening::Puzzle(source) => return alone(source, false),
        })))
    }

    /// The view after all of `intents`, with the last effect of any, and their notices after `notices`.
    pub fn act(
        &mut self,
        intents: Vec<Intent>,
        mut notices: Vec<String>,
    ) -> Result<Value, Problem> {
        let mut effect = None;
        let mut reply = match self {
            Self::Tutor(tutor) => {
                for intent in intents {
                    effect = tutor.act(intent).or(effect);
                    notices.extend_from_slice(tutor.notices());
                }
                let view = tutor.view();
                let mut reply = json!(view);
                if let Content::Challenge(challenge) = &view.content
                    && let Some((_, report)) = &challenge.attempt
                {
                    reply["content"]["challenge"]["verdict"] =
                        json!({ "is_correct": report.is_correct(), "summary": report.summary() });
                }
                reply["notices"] = json!(notices);
                reply["place"] = json!(tutor.place());
                reply
            }
            Self::Puzzle(puzzle) => {
                for intent in intents {
                    effect = puzzle.act(intent).or(effect);
                }
                json!({ "page_id": 0, "notices": notices, "content": { "question": puzzle.view() } })
            }
        };
        match effect {
            Some(Effect::Trace(replay)) => reply["replay"] = json!(Replay::from(*replay)),
            Some(Effect::Failed(problem)) => return Err(problem),
            _ => {}
        }
        Ok(reply)
    }
}
