//! One attempt at a program: graded, and recorded in the learner's progress.

use course::{Outcome, Progress};
use grader::beliefs::Belief;
use grader::{Grade, GradeError, Key};

/// Grades `answer` and records it against `exercise`, or against the beliefs alone if the
/// program is not one of the course's. Trouble with saving is left in `progress` as notices.
pub fn grade_and_record(
    key: &Key,
    answer: &str,
    exercise: Option<&str>,
    progress: &mut Progress,
) -> Result<Grade, GradeError> {
    let grade = key.grade(answer)?;
    let outcome = if grade.mark.verdict.is_right() {
        let held = progress.active_beliefs().into_iter();
        let held = held.filter_map(|(id, _)| Belief::find(id));
        let refuted = held.filter(|belief| key.believer(belief).is_some());
        Outcome::Right {
            refutes: refuted.map(|belief| belief.id.into()).collect(),
        }
    } else {
        let beliefs = grade.mark.misconceptions.iter();
        Outcome::Wrong {
            beliefs: beliefs.map(ToString::to_string).collect(),
        }
    };
    progress.record_answer(exercise, &outcome);
    Ok(grade)
}
