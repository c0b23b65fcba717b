//! A printed line with a wrong value in it: which value, and when it was read. The right value
//! is never stated.

use super::origin::{Reading, last_stored};
use super::outline::fill;
use super::timeline::Timeline;
use super::{appearances, dead_ends, order, sentences};
use model::words::code;
use oxc_span::Span;

/// Why the run's line at `index` is not `typed`, if the same code could have printed both.
pub(super) fn why_not(timeline: &Timeline, index: usize, typed: &str) -> Option<String> {
    let (now, (print, pieces)) = (timeline.print(index)?, timeline.source_of(index)?);
    let (expression, guess, real) = difference(timeline, index, typed)?;
    let outline = timeline.outline;
    let prints = Vec::from_iter(timeline.prints_from(print, pieces));
    let time = match prints
        .iter()
        .position(|&other| other == index)
        .filter(|_| prints.len() > 1)
    {
        Some(earlier @ 0..3) => format!(" for the {} time", ["first", "second", "third"][earlier]),
        Some(_) => " at this point".into(),
        None => String::new(),
    };
    let (line, written) = (outline.line(print), outline.text(expression));
    let opening = match written == guess {
        true => format!(
            "{} has no quotes around it, so line {line} prints its value, not its name.",
            code(written)
        ),
        false => format!(
            "When line {line} prints{time}, {} is not {}.",
            code(written),
            code(guess)
        ),
    };
    let reading = Reading {
        timeline,
        now,
        guess,
        real,
    };
    let cause = (reading.misread_notation(written))
        .or_else(|| reading.expression(expression))
        .or_else(|| appearances::passed_a_pause(timeline, now));
    Some(sentences([Some(opening), cause]))
}

/// The first expression in which `typed` differs from the line at `index`, with both its values.
fn difference<'a>(
    timeline: &Timeline<'a>,
    index: usize,
    typed: &'a str,
) -> Option<(Span, &'a str, &'a str)> {
    let (_, pieces) = timeline.source_of(index)?;
    let printed = fill(pieces, &timeline.run.lines[index].text)?;
    let mut pairs = fill(pieces, typed)?.into_iter().zip(printed);
    let ((expression, guess), (_, real)) = pairs.find(|(typed, real)| typed.1 != real.1)?;
    Some((expression, guess, real))
}

/// Where the value that the learner put in the line at `index` really goes.
pub(super) fn dead_end(timeline: &Timeline, index: usize, typed: &str) -> Option<String> {
    let (_, guess, _) = difference(timeline, index, typed)?;
    dead_ends::of_value(timeline, guess, timeline.source_of(index)?.0)
}

/// A property is read later than the learner thinks: for the line at `index`, and not at `next`.
/// A trace does not follow properties, so the order is all that there is to tell.
pub(super) fn read_too_late(
    timeline: &Timeline,
    index: usize,
    next: usize,
    typed: &str,
) -> Option<String> {
    let (expression, guess, _) = difference(timeline, index, typed)?;
    last_stored(timeline, expression)
        .filter(|_| timeline.printer(index) != timeline.printer(next))?;
    let opening = format!(
        "Line {} does not print yet, and when it does, {} is not {}.",
        timeline.outline.line(expression),
        code(timeline.outline.text(expression)),
        code(guess)
    );
    let why = order::why_later(timeline, index, next, typed)?;
    let why = why
        .text
        .replacen("It is printed by", "That `console.log` is run by", 1);
    Some(sentences([Some(opening), Some(why)]))
}
