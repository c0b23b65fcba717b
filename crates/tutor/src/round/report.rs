//! The page at the end of a round.

use super::placement::Placement;
use super::{Closed, Plan, Round};
use crate::view::{AnswerView, ReportView};
use crate::wording::{count, lesson_name, next_review};
use crate::{Progress, Step};
use course::{Challenge, Course, Lesson};
use grader::Verdict;

impl<'a> Round<'a> {
    /// Ends the round. `is_cut_short` says that the learner has stopped it, so that a
    /// placement has no result. Practice has no report.
    pub fn finish(
        &mut self,
        progress: &mut Progress<'a>,
        is_cut_short: bool,
    ) -> Option<ReportView> {
        let is_interview = matches!(self.plan, Plan::Interview(_));
        let answers = self.closed.iter().map(|it| it.view(is_interview));
        let mut answers: Vec<_> = answers.collect();
        if is_cut_short && matches!(self.plan, Plan::Review(..)) {
            // The question that was open when the learner stopped is not a miss.
            answers.pop_if(|answer| answer.verdict.is_none());
        }
        let is_right = |it: &&AnswerView| it.verdict.is_some_and(Verdict::is_right);
        let right = answers.iter().filter(is_right).count();
        let mut report = ReportView {
            headline: String::new(),
            remarks: Vec::new(),
            start: None,
            right,
            total: answers.len(),
            answers,
            beliefs: progress.recurring_beliefs(),
        };
        let title = match &self.plan {
            Plan::Practice(..) => return None,
            Plan::Placement(_) if is_cut_short => {
                report.headline = "You stopped before the end, so your place is as it was.".into();
                "Placement"
            }
            Plan::Placement(placement) => {
                place(placement, progress, &mut report);
                "Placement"
            }
            Plan::Review(..) => {
                report.headline = match report.total {
                    0 => "Nothing has been reviewed.".into(),
                    total => format!("You got {right} of {total} right at the first try."),
                };
                let (due, days) = (progress.due().len(), progress.days_to_next_review());
                report.remarks.push(next_review(due, days));
                "Review"
            }
            Plan::Interview(interview) => {
                report.total = interview.questions();
                let (taken, total) = (self.clock.min(interview.seconds()), report.total);
                let time = crate::wording::minutes_and_seconds(taken);
                report.headline = format!("You got {right} of {total} right, in {time}.");
                let is_late = taken == interview.seconds();
                (report.remarks).extend(is_late.then(|| "The time ran out.".into()));
                report
                    .remarks
                    .extend(self.challenge.take().map(|Challenge { id, .. }| {
                        match progress.exercise(id).solved {
                            true => format!("You also solved the challenge `{id}`."),
                            false => {
                                format!("The challenge `{id}` is still open, for another time.")
                            }
                        }
                    }));
                "Interview · debrief"
            }
        };
        self.title = title.into();
        Some(report)
    }
}

/// Moves the learner to the lesson that the placement has found, and says so.
fn place(placement: &Placement<'_>, progress: &mut Progress<'_>, report: &mut ReportView) {
    let course = progress.course();
    let Some(start) = placement.start().or(course.lessons().last()) else {
        return;
    };
    progress.record_placement(&start.id);
    let name = lesson_name(course, start);
    report.headline = match placement.start() {
        Some(_) => format!("Start at {name}."),
        None => format!("You seem to know this course. Try yourself on {name}."),
    };
    report.start = Some(Step::Read(start).place());
    report.remarks.extend(passed_over(course, start));
    let gap = |it| format!("You missed a question from {}.", lesson_name(course, it));
    report.remarks.extend(placement.gaps().into_iter().map(gap));
}

fn passed_over(course: &Course, start: &Lesson) -> Option<String> {
    let before = &course.lessons()[..course.number(start) - 1];
    let time = match before.iter().filter_map(Lesson::minutes).sum::<u32>() {
        0 => String::new(),
        minutes => format!(", or about {minutes} minutes"),
    };
    let lessons = count(before.len(), "lesson");
    (!before.is_empty()).then(|| {
        format!("That passes over {lessons}{time}. A short test can miss a gap, so every lesson stays in the list.")
    })
}

impl Closed {
    /// A placement keeps its answers back, since the course will ask them again.
    fn view(&self, is_interview: bool) -> AnswerView {
        AnswerView {
            exercise: self.question.exercise().map(Into::into),
            verdict: self.question.first_verdict(),
            seconds: is_interview.then_some(self.seconds),
            debrief: is_interview.then(|| self.question.debrief()),
        }
    }
}
