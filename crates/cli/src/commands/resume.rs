//! `looplings` with no command: carry on with the course.

use crate::args::Global;
use crate::failure::Exit;
use crate::tutor::{self, Session};
use crate::{courses, output, paint, screen, standing};
use anyhow::Result;
use course::{Course, Progress, Step};
use render::lesson::spaced;
use render::text::Line;
use serde_json::{Value, json};
use std::io::{self, IsTerminal};

pub fn run(global: &Global) -> Result<Exit> {
    let course = courses::open(global)?;
    let is_attended = !global.json && screen::is_available() && io::stdin().is_terminal();
    let progress = match is_attended {
        true => take_course(course, global)?,
        false => courses::progress(course),
    };
    match global.json {
        true => output::json(&as_json(course, &progress))?,
        false if is_attended => paint::print(&farewell(course, &progress))?,
        false => paint::print(&as_text(course, &progress))?,
    }
    Ok(Exit::Success)
}

fn take_course(course: &Course, global: &Global) -> Result<Progress> {
    let mut session = Session::new(course, Progress::open(course), global.options());
    let shown = tutor::run(&mut session);
    let (progress, notices) = session.finish();
    notices.iter().for_each(|notice| output::note(notice));
    shown.map(|()| progress)
}

fn farewell(course: &Course, progress: &Progress) -> Vec<Line> {
    let tally = progress.tally(course.unordered_exercises());
    let again = format!(
        "Saved. Run `{}` to carry on.",
        courses::command(course, &[])
    );
    let again = progress.is_saved().then(|| Line::new().prose(again));
    std::iter::once(standing::bar(tally, 30).plain(" solved"))
        .chain(again)
        .collect()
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
    let beliefs = standing::beliefs(progress, paint::width());
    spaced([
        vec![standing::bar(tally, 30).plain(" solved")],
        beliefs,
        steps,
    ])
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
