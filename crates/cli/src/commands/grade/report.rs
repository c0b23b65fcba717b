//! What `looplings grade` writes: the feedback, and what to do next.

use super::Args;
use crate::commands::trace;
use crate::{course_text, courses, feedback, paint};
use course::Course;
use engine::host_name;
use grader::beliefs::Belief;
use grader::{Grade, Key};
use render::text::{Line, Style};
use serde_json::{Value, json};
use tutor::feedback::{Feedback, earned_explanation};

pub struct Report<'a> {
    pub args: &'a Args,
    pub key: &'a Key,
    pub grade: &'a Grade,
    /// Present if the program is an exercise.
    pub course: Option<&'a Course>,
    /// Whether the attempt counts towards the learner's progress.
    pub is_recorded: bool,
    /// Where the course goes on after a right answer.
    pub next_steps: Vec<Line>,
}

impl Report<'_> {
    pub fn lines(&self) -> Vec<Line> {
        let width = paint::width();
        let mut sections = vec![feedback::lines(&Feedback::new(self.grade), width)];
        sections.extend(
            self.commentary()
                .map(|text| feedback::paragraph(text, width)),
        );
        sections.extend(self.args.reveal.then(|| feedback::revealed(self.grade)));
        sections.push(match self.grade.differing_line {
            Some(line) => self.ways_on(line),
            None => self.next_steps.clone(),
        });
        render::lesson::spaced(sections)
    }

    pub fn json(&self) -> Value {
        let Self { grade, key, .. } = self;
        let sentences = [grade.explanation.as_str()]
            .into_iter()
            .chain(self.commentary());
        let belief = |belief: &Belief| json!({ "id": belief.id, "claim": belief.claim, "truth": belief.truth, "lesson": belief.lesson });
        let mut result = json!({
            "verdict": grade.mark.verdict,
            "score": grade.mark.score,
            "first_difference": grade.mark.first_difference.map(|index| index + 1),
            "explanation": Vec::from_iter(sentences).join(" ").trim(),
            "picture": grade.picture,
            "misconceptions": grade.mark.misconceptions,
            "beliefs": Vec::from_iter(grade.mark.diagnosis.beliefs().iter().copied().map(belief)),
            "prediction": grade.prediction.lines(),
            "host": host_name(key.program().host),
            "host_assumed": key.program().host_assumed,
            "notes": grade.notes,
        });
        if self.args.reveal {
            result["expected"] = json!(grade.compared.texts());
        }
        result
    }

    fn commentary(&self) -> Option<&str> {
        earned_explanation(self.key.program(), self.args.host.host, self.grade)
    }

    /// What a learner can do about a mistake at this line of the output.
    fn ways_on(&self, line: usize) -> Vec<Line> {
        let hint = self.course.filter(|_| self.is_recorded).and_then(|course| {
            let exercise = course.exercise(&self.key.program().name).ok()?;
            Some(course_text::exercise_commands(course, exercise, &["hint"]))
        });
        let mut steps = hint.unwrap_or_default();
        steps.extend(
            self.trace_command(line)
                .map(|command| ("watch it", command)),
        );
        let heading = match self.args.reveal {
            true => Line::styled("To see why:", Style::Emphasis),
            false => Line::styled("Try again.", Style::Emphasis)
                .prose(" `--reveal` shows the whole order."),
        };
        if self.args.reveal && steps.is_empty() {
            return Vec::new();
        }
        [heading]
            .into_iter()
            .chain(course_text::commands(&steps))
            .collect()
    }

    /// A program that was pasted or piped has no name to run it by, and one with a syntax error
    /// has no run to watch.
    fn trace_command(&self, line: usize) -> Option<String> {
        let can_run = self.key.program().rejected.is_none();
        let name = (self.args.program.as_deref()).filter(|&name| name != "-" && can_run)?;
        let mut words = vec!["trace", name];
        if let Some(host) = self.args.host.host {
            words.extend(["--host", host_name(host)]);
        }
        let place = trace::arguments_for_line(&self.key.options_of(&self.grade.compared), line);
        let command = courses::command(self.course.unwrap_or_else(|| courses::built_in()), &words);
        Some(format!("{command} {place}"))
    }
}
