//! The page between lessons: how it has gone, and what is next.

use crate::standing::{self, count};
use course::{Course, Lesson, Progress, Step};
use render::lesson::{markdown, spaced};
use render::text::{self, Line, Style};

/// `finished` is the lesson whose last exercise has just been left, if there is one.
pub fn lines(
    course: &Course,
    progress: &Progress,
    finished: Option<&Lesson>,
    width: usize,
) -> Vec<Line> {
    let core = || course.lessons().iter().filter(|lesson| lesson.is_core());
    let ends_core = finished.is_some_and(Lesson::is_core)
        && core().all(|lesson| progress.next_in(lesson).is_none());
    let next = progress.next(course);
    let headline = match finished {
        _ if next.is_none() => "You have reached the end of the course.".into(),
        _ if ends_core => "You have finished the core track.".into(),
        Some(lesson) => format!("That was lesson {}.", course.number(lesson)),
        None => "How it is going".into(),
    };
    let rule = finished.and_then(Lesson::rule).unwrap_or_default();

    let tallies = [
        (
            "This lesson",
            progress.tally(finished.into_iter().flat_map(Lesson::unordered_exercises)),
        ),
        (
            "Core track",
            progress.tally(core().flat_map(Lesson::unordered_exercises)),
        ),
        ("Whole course", progress.tally(course.unordered_exercises())),
    ];
    let bars = tallies
        .iter()
        .filter(|(_, tally)| tally.total > 0)
        .map(|(label, tally)| {
            let bar = Line::from(label)
                .padded(14)
                .join(&standing::bar(*tally, 20));
            match tally.skipped {
                0 => bar.plain(" solved"),
                skipped => bar.plain(format!(" solved, {skipped} skipped")),
            }
        });

    let onwards = match next {
        Some(Step::Read(lesson)) => up_next(course, lesson, ends_core),
        Some(Step::Solve(exercise)) => up_next(course, course.lesson_of(exercise), ends_core),
        None => vec![Line::new().prose(ending(tallies[2].1.skipped))],
    };
    spaced([
        Line::styled(headline, Style::Good).wrap(width),
        markdown(&rule, width),
        bars.collect(),
        text::wrap(&onwards, width),
        standing::beliefs(progress, width),
    ])
}

fn up_next(course: &Course, lesson: &Lesson, is_optional: bool) -> Vec<Line> {
    let optional = "That is what everyday JavaScript needs. The other lessons are there when you want them, and `looplings practice` makes fresh exercises.";
    let time = lesson.minutes().map(|it| format!(", about {it} minutes"));
    let next = Line::styled(
        format!("Next is {}", standing::lesson_name(course, lesson)),
        Style::Emphasis,
    );
    let optional = is_optional.then(|| Line::new().prose(optional));
    optional
        .into_iter()
        .chain([next.plain(time.unwrap_or_default() + ".")])
        .collect()
}

fn ending(skipped: usize) -> String {
    match skipped {
        0 => "Every exercise is solved. `looplings practice` makes fresh ones, and `looplings grade` takes any program of your own.".into(),
        _ => format!("Press Enter to go back to the {} that you skipped.", count(skipped, "exercise")),
    }
}
