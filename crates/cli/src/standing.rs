//! Where a learner stands, in words that the commands and the full screen share.

use crate::courses::command;
use course::{Course, Exercise, Lesson, Progress, Step, Tally};
use grader::beliefs::Belief;
use render::lesson::spaced;
use render::text::{Line, Style};

/// More than this would be a list to despair over, not one to work on.
const BELIEFS_SHOWN: usize = 3;

/// `[###-------] 12/40`, with `cells` cells between the brackets.
pub fn bar(tally: Tally, cells: usize) -> Line {
    let Tally { solved, total, .. } = tally;
    // The first answer fills a cell, and only the last fills them all.
    let filled = match (solved * cells).checked_div(total) {
        Some(0) if solved > 0 => 1,
        filled => filled.unwrap_or(0),
    };
    Line::styled("[", Style::Dim)
        .with("#".repeat(filled), Style::Good)
        .with("-".repeat(cells - filled), Style::Dim)
        .with("]", Style::Dim)
        .plain(format!(" {solved}/{total}"))
}

/// `Lesson 2: The callback queue`
pub fn lesson_name(course: &Course, lesson: &Lesson) -> String {
    format!("Lesson {}: {}", course.number(lesson), lesson.title())
}

/// `Exercise 3 of 10: zero-delay`. The title is held back, since it may be a clue.
pub fn exercise_name(course: &Course, exercise: &Exercise) -> String {
    let mut all = course.lesson_of(exercise).exercises();
    let total = all.len();
    let before = all.position(|other| std::ptr::eq(other, exercise));
    let number = before.unwrap_or(0) + 1;
    format!("Exercise {number} of {total}: {}", exercise.id)
}

/// A lesson's row in a list.
pub fn lesson_row(course: &Course, lesson: &Lesson, progress: &Progress) -> Line {
    let Tally { solved, total, .. } = progress.tally(lesson.unordered_exercises());
    let facts = [
        lesson.is_core().then(|| "core".into()),
        lesson.minutes().map(|minutes| format!("{minutes} min")),
        progress.has_read(&lesson.id).then(|| "read".into()),
        (total > 0).then(|| format!("{solved}/{total} solved")),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let name = Line::styled(lesson_name(course, lesson), Style::Heading);
    name.with(format!("  {}", facts.join(", ")), Style::Dim)
}

/// An exercise's row in a list. Its title shows once it is solved.
pub fn exercise_row(exercise: &Exercise, progress: &Progress) -> Line {
    let record = progress.exercise(&exercise.id);
    let (state, style) = match record {
        _ if exercise.program().is_err() => ("broken", Style::Bad),
        _ if record.solved => ("solved", Style::Good),
        _ if record.skipped => ("skipped", Style::Warning),
        _ if record.attempts > 0 => ("tried", Style::Plain),
        _ => ("to do", Style::Dim),
    };
    let row = Line::styled(format!("  {state:<9}"), style).plain(&exercise.id);
    match exercise.title() {
        title if record.solved && title != exercise.id => {
            row.with(format!("  {title}"), Style::Dim)
        }
        _ => row,
    }
}

/// What comes next, and the commands that do it.
pub fn next_steps(course: &Course, next: Option<Step<'_>>) -> Vec<Line> {
    let (heading, steps) = match next {
        Some(Step::Read(lesson)) => (
            format!("Next: {}", lesson_name(course, lesson)),
            vec![("read it", command(course, &["lesson", &lesson.id]))],
        ),
        Some(Step::Solve(exercise)) => (
            format!("Next: {}", exercise_name(course, exercise)),
            exercise_commands(course, exercise, &["show", "grade", "hint"]),
        ),
        None => return Vec::new(),
    };
    let heading = Line::styled(heading, Style::Emphasis);
    std::iter::once(heading).chain(commands(&steps)).collect()
}

/// Each of these commands for an exercise, with what it is for.
pub fn exercise_commands(
    course: &Course,
    exercise: &Exercise,
    verbs: &[&str],
) -> Vec<(&'static str, String)> {
    let all = [
        ("show", "see it"),
        ("grade", "answer it"),
        ("hint", "get a hint"),
    ];
    let wanted = all.into_iter().filter(|(verb, _)| verbs.contains(verb));
    let describe = |(verb, purpose)| (purpose, command(course, &[verb, &exercise.id]));
    wanted.map(describe).collect()
}

/// Commands to run, each after what it is for.
pub fn commands(steps: &[(&str, String)]) -> Vec<Line> {
    let row = |(purpose, command): &(&str, String)| {
        Line::from(format!("  {purpose}:"))
            .padded(14)
            .with(command, Style::Code)
    };
    steps.iter().map(row).collect()
}

/// Hints, numbered out of `total`.
pub fn hints(taken: &[String], total: usize, width: usize) -> Vec<Line> {
    let hint = |(number, hint): (usize, &String)| {
        let label = Line::styled(format!("Hint {number} of {total}: "), Style::Warning);
        let words: Vec<_> = hint.split_whitespace().collect();
        label.prose(words.join(" ")).wrap(width)
    };
    (1..).zip(taken).flat_map(hint).collect()
}

/// The false beliefs that keep coming back, each with the rule that is true.
pub fn beliefs(progress: &Progress, width: usize) -> Vec<Line> {
    let active = progress.active_beliefs().into_iter();
    let recurring = active.filter(|(_, record)| record.times > 1);
    let known = recurring.filter_map(|(id, record)| Some((Belief::find(id)?, record.times)));
    let describe = |(belief, times): (&Belief, u32)| {
        let lesson = belief
            .lesson
            .split('-')
            .next()
            .unwrap_or_default()
            .trim_start_matches('0');
        let facts = format!(" ({times} times; see lesson {lesson})");
        let claim = Line::new().prose(belief.claim).with(facts, Style::Dim);
        let truth = Line::new().prose(belief.truth);
        let mut lines = claim.wrap_after(&Line::styled("  False: ", Style::Bad), width);
        lines.extend(truth.wrap_after(&Line::styled("  True:  ", Style::Good), width));
        lines
    };
    let mut lines = spaced(known.take(BELIEFS_SHOWN).map(describe));
    if !lines.is_empty() {
        lines.insert(
            0,
            Line::styled("Beliefs that keep coming back", Style::Emphasis),
        );
    }
    lines
}

/// `1 lesson`, `2 lessons`
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
