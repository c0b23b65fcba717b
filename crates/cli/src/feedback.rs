//! A grade as styled lines. Nothing here prints, so a full-screen view can show them too.

use grader::beliefs::{Belief, Refutation};
use grader::{Grade, Verdict};
use render::highlight;
use render::lesson::spaced;
use render::text::{Line, Style};

/// How many lines of a long prediction are shown before its first wrong one, and after.
const LINES_BEFORE: usize = 12;
const LINES_AFTER: usize = 8;

/// The verdict and the reasons for it, wrapped to `width`.
pub fn lines(grade: &Grade, width: usize) -> Vec<Line> {
    spaced([verdict(grade).wrap(width), reasons(grade, width)])
}

/// Everything after the verdict: where the prediction goes wrong, why, and what was assumed.
pub fn reasons(grade: &Grade, width: usize) -> Vec<Line> {
    let notes = grade.notes.iter().flat_map(|note| {
        let marker = Line::styled("note: ", Style::Dim);
        Line::new().prose(note).wrap_after(&marker, width)
    });
    spaced([
        marked_prediction(grade, width),
        paragraph(&grade.explanation, width),
        diagnosis(&beliefs(grade), width),
        notes.collect(),
    ])
}

/// The beliefs that lead to this answer, the commonest first.
pub fn beliefs(grade: &Grade) -> Vec<&'static Belief> {
    let ids = grade.mark.misconceptions.iter();
    ids.filter_map(|id| Belief::find(id)).collect()
}

/// The whole of the right order that the prediction was compared with.
pub fn revealed(grade: &Grade) -> Vec<Line> {
    let heading = match grade.compared.upsets().next() {
        _ if grade.compared.lines.is_empty() => "The program prints nothing.",
        None => "The program prints:",
        Some(_) => "In the possible order that is nearest to yours, the program prints:",
    };
    let printed = grade.compared.lines.iter();
    let printed = printed.map(|line| Line::from("  ").plain(&line.text));
    let heading = Line::styled(heading, Style::Emphasis);
    [heading].into_iter().chain(printed).collect()
}

/// Prose with code between backticks. Its own line breaks count as spaces.
pub fn paragraph(text: &str, width: usize) -> Vec<Line> {
    let paragraphs = text.split("\n\n").filter(|text| !text.trim().is_empty());
    spaced(paragraphs.map(|text| {
        Line::new()
            .prose(text.trim().replace('\n', " "))
            .wrap(width)
    }))
}

fn verdict(grade: &Grade) -> Line {
    match grade.mark.verdict {
        Verdict::Correct => Line::styled("Correct.", Style::Good),
        Verdict::Possible => Line::styled("Possible.", Style::Good)
            .plain(" It is not the usual order, but it can happen, so it earns full marks."),
        Verdict::Wrong => {
            // Rounding down keeps a long, nearly right answer short of 100%.
            let percent = ((grade.mark.score * 100.0 + 1e-9) as u32).min(99);
            Line::styled("Wrong.", Style::Bad).plain(format!(" Partial credit: {percent}%."))
        }
    }
}

fn diagnosis(beliefs: &[&Belief], width: usize) -> Vec<Line> {
    let opening = |text| Line::styled(text, Style::Warning);
    let lesson = |belief: &Belief| format!("Reread: `looplings lesson {}`", belief.lesson);
    let belief = match beliefs {
        [] => return Vec::new(),
        [only] => only,
        several => {
            let heading = match several.len() {
                2 => "Two false rules lead to your answer, and it could be either.",
                _ => "Several false rules lead to your answer, and it could be any of them.",
            };
            let item = |belief: &&Belief| {
                let Belief {
                    supposition, truth, ..
                } = belief;
                let text = format!("That is what would print if {supposition}. {truth}");
                let mut lines = Line::new().prose(text).wrap_after(&"- ".into(), width);
                // More than two programs would push the prediction off the screen.
                if several.len() == 2 {
                    lines.extend(refutation(&belief.refutation, width));
                }
                lines.push(Line::from("  ").prose(lesson(belief)));
                lines
            };
            let items = several.iter().map(item);
            return spaced([opening(heading).wrap(width)].into_iter().chain(items));
        }
    };
    let supposition = opening("That is what would print if ").prose(belief.supposition);
    spaced([
        supposition.plain(". ").prose(belief.truth).wrap(width),
        refutation(&belief.refutation, width),
        vec![Line::new().prose(lesson(belief))],
    ])
}

fn refutation(refutation: &Refutation, width: usize) -> Vec<Line> {
    let code = highlight::javascript(refutation.code);
    let indent = Line::from("    ");
    let mut lines: Vec<_> = code
        .iter()
        .flat_map(|line| line.wrap_after(&indent, width))
        .collect();
    let printed = format!("// prints: {}", refutation.output().join(", "));
    lines.extend(Line::styled(printed, Style::Comment).wrap_after(&indent, width));
    lines
}

fn marked_prediction(grade: &Grade, width: usize) -> Vec<Line> {
    let marked = |wrong| marked_lines(&grade.prediction.lines(), wrong, width);
    grade.mark.first_difference.map(marked).unwrap_or_default()
}

/// Lines after the first wrong one get no mark, which would give the order away.
pub fn marked_lines(typed: &[&str], wrong: usize, width: usize) -> Vec<Line> {
    let shown =
        wrong.saturating_sub(LINES_BEFORE)..typed.len().clamp(wrong + 1, wrong + 1 + LINES_AFTER);
    let digits = shown.end.to_string().len();
    let row = |index: usize| {
        let (mark, style) = match index.cmp(&wrong) {
            std::cmp::Ordering::Less => (Line::styled("  ✓ ", Style::Good), Style::Plain),
            std::cmp::Ordering::Equal => (Line::styled("  ✗ ", Style::Bad), Style::Bad),
            std::cmp::Ordering::Greater => (Line::from("    "), Style::Dim),
        };
        let number = format!("{:>digits$}  ", index + 1);
        let text = typed.get(index).unwrap_or(&"(a line is missing)");
        mark.with(number, Style::Dim)
            .with(text, style)
            .clipped(width)
    };
    let skipped = |count: usize, which: &str| {
        (count > 0).then(|| Line::styled(format!("    … {count} {which}"), Style::Dim))
    };
    let after = skipped(typed.len().saturating_sub(shown.end), "more");
    let before = skipped(shown.start, "right before these");
    before
        .into_iter()
        .chain(shown.map(row))
        .chain(after)
        .collect()
}
