//! The belief behind a wrong answer, as styled lines.

use engine::words::code;
use render::highlight;
use render::lesson::spaced;
use render::text::{Line, Style};
use tutor::diagnosis::{Counterexample, Diagnosis, ToldBelief};

pub fn lines(diagnosis: &Diagnosis, width: usize) -> Vec<Line> {
    match diagnosis {
        Diagnosis::Belief {
            belief,
            counterexample: Counterexample { code, output },
            second,
        } => {
            let printed = format!("// prints: {}", output.join(", "));
            let mut example = highlight::javascript(code);
            example.push(Line::styled(printed, Style::Comment));
            let second = second
                .iter()
                .flat_map(|it| Line::new().prose(it).wrap(width));
            spaced([
                sentences(Line::new(), belief).wrap(width),
                indented(example, width),
                vec![taught_in(belief)],
                second.collect(),
            ])
        }
        Diagnosis::Question {
            heading,
            listing,
            outcomes,
            output,
        } => {
            let outcome = |(expected, belief): &(Vec<String>, ToldBelief)| {
                let expected = match expected.is_empty() {
                    true => Line::from("nothing"),
                    false => Line::new().prose(code(&expected.join(", "))),
                };
                let start = Line::from("Do you expect ").join(&expected);
                let text = sentences(start.plain("? "), belief);
                let text = text.plain(" ").join(&taught_in(belief));
                text.wrap_after(&"- ".into(), width)
            };
            let ask = Line::styled(heading, Style::Warning).plain(" What does it print?");
            let facts = listing
                .comments()
                .map(|it| Line::styled(it, Style::Comment));
            let program = facts.chain(highlight::javascript(&listing.code));
            spaced([
                ask.wrap(width),
                indented(program.collect(), width),
                outcomes.iter().flat_map(outcome).collect(),
                output
                    .iter()
                    .flat_map(|lines| {
                        Line::new()
                            .prose(format!("It really prints {}.", code(&lines.join(", "))))
                            .wrap(width)
                    })
                    .collect(),
            ])
        }
    }
}

fn sentences(start: Line, belief: &ToldBelief) -> Line {
    let supposition = start
        .with(belief.opening, Style::Warning)
        .prose(belief.supposition);
    supposition.plain(". ").prose(belief.truth)
}

fn taught_in(belief: &ToldBelief) -> Line {
    Line::new().prose(format!("Taught in: `looplings lesson {}`", belief.lesson))
}

fn indented(code: Vec<Line>, width: usize) -> Vec<Line> {
    let indent = Line::from("    ");
    let wrapped = |line: Line| line.wrap_after(&indent, width);
    code.into_iter().flat_map(wrapped).collect()
}
