//! What the commands do when they are given a challenge.

pub mod grade;
pub mod start;
mod story;
pub mod workbench;

use crate::args::Global;
use crate::courses::{self, command};
use crate::failure::Exit;
use crate::{course_text, input, output, paint};
use anyhow::Result;
use course::{Challenge, Course};
use render::lesson::{markdown, spaced};
use render::text::{Line, Style};
use serde_json::json;
use tutor::wording::lesson_name;

/// The challenge that a command's argument names, if it names one.
pub fn named(argument: Option<&str>, global: &Global) -> Result<Option<&'static Challenge>> {
    match argument.filter(|it| input::names_exercise(it)) {
        Some(id) => Ok(courses::open(global)?.find_challenge(id)),
        None => Ok(None),
    }
}

/// Where a solution is kept, unless the learner says otherwise.
fn usual_file(id: &str) -> String {
    format!("{id}.js")
}

/// `looplings show`.
pub fn show(challenge: &Challenge, global: &Global) -> Result<Exit> {
    let (course, brief) = (courses::open(global)?, challenge.brief()?);
    let discussion = courses::progress(course).earned_discussion(challenge);
    if global.json {
        output::json(&json!({
            "id": challenge.id,
            "lesson": challenge.lesson,
            "title": brief.title,
            "statement": brief.statement,
            "starter": brief.starter.text,
            "solved": discussion.is_some(),
            "discussion": discussion,
        }))?;
        return Ok(Exit::Success);
    }
    let width = paint::width();
    let heading = vec![
        Line::styled(
            lesson_name(course, course.lesson(&challenge.lesson)?),
            Style::Dim,
        ),
        Line::styled(format!("Challenge: {}", brief.title), Style::Heading),
    ];
    let ending = match discussion {
        Some(discussion) => solved(discussion, width),
        None => spaced([
            render::highlight::listing(brief.starter.text.trim_end()),
            course_text::commands(&next_steps(course, challenge)),
        ]),
    };
    paint::print(&spaced([
        heading,
        markdown(&brief.statement, width),
        ending,
    ]))?;
    Ok(Exit::Success)
}

/// The commands that work on a challenge.
pub fn next_steps(course: &Course, challenge: &Challenge) -> Vec<(&'static str, String)> {
    let (id, file) = (&challenge.id, usual_file(&challenge.id));
    vec![
        ("start it", command(course, &["start", id])),
        (
            "check it",
            command(course, &["grade", id, &file, "--watch"]),
        ),
        ("get a hint", command(course, &["hint", id])),
    ]
}

fn solved(discussion: &str, width: usize) -> Vec<Line> {
    let heading = vec![Line::styled("Model solutions", Style::Heading)];
    spaced([heading, markdown(discussion, width)])
}
