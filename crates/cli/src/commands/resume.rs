//! `looplings` with no command: carry on with the course.

use crate::args::Global;
use crate::failure::Exit;
use crate::{courses, output, paint, standing};
use anyhow::Result;
use course::{Course, Progress, Step};
use render::lesson::spaced;
use render::text::Line;
use serde_json::{Value, json};

pub fn run(global: &Global) -> Result<Exit> {
    let course = courses::open(global)?;
    let progress = courses::progress(course);
    match global.json {
        true => output::json(&as_json(course, &progress))?,
        false => paint::print(&as_text(course, &progress))?,
    }
    Ok(Exit::Success)
}

fn as_text(course: &Course, progress: &Progress) -> Vec<Line> {
    let tally = progress.tally(course.unordered_exercises());
    let mut steps = match progress.next(course) {
        None if tally.skipped > 0 => {
            let skipped = standing::count(tally.skipped, "exercise");
            vec![Line::from(format!(
                "You have reached the end, and skipped {skipped}."
            ))]
        }
        None => vec![Line::from("You have finished the course.")],
        next => standing::next_steps(course, next),
    };
    let list = courses::command(course, &["list"]);
    steps.extend(standing::commands(&[("see it all", list)]));
    spaced([vec![standing::bar(tally, 30).plain(" solved")], steps])
}

fn as_json(course: &Course, progress: &Progress) -> Value {
    let tally = progress.tally(course.unordered_exercises());
    let next = progress.next(course).map(|step| match step {
        Step::Read(lesson) => json!({ "kind": "lesson", "id": lesson.id }),
        Step::Solve(exercise) => json!({ "kind": "exercise", "id": exercise.id }),
    });
    let beliefs = progress.active_beliefs().into_iter();
    let beliefs = beliefs.map(|(id, record)| json!({ "id": id, "times": record.times }));
    json!({
        "solved": tally.solved,
        "skipped": tally.skipped,
        "total": tally.total,
        "next": next,
        "beliefs": beliefs.collect::<Vec<_>>(),
    })
}
