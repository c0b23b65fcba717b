//! Assumes a file, an element or an outside function that a pasted program does not bring.
//!
//! A key is never built on a guess. So the program is run with very different guesses, and one
//! stands only if all of them print the same.

use crate::source::tree;
use crate::{Missing, Options, Program, Run, Stop, USUAL_DELAY_MS, on_engine_thread, usual_run};
use std::collections::BTreeSet;

/// Each costs a few runs.
const MAX_ASSUMED: usize = 20;

/// Longer than any timer that a snippet races its work against.
const LONG_DELAY_MS: u32 = 600_000;

/// Something missing, and the answers that we give to its questions.
type Guess = (Missing, Vec<String>);

/// `program` with all that can safely be assumed, and its usual run. If the output depends on
/// something, the run stops with that as [`Stop::Missing`].
pub fn with_assumptions(program: &Program, options: &Options) -> (Program, Run) {
    let mut guesses = Vec::new();
    let (complete, usual) = guess_the_rest(program, options, &mut guesses);
    let Some((first, _)) = guesses.first() else {
        return (complete, usual);
    };
    let ask_for = |missing: &Missing| {
        let stop = Some(Stop::Missing(missing.clone()));
        let run = Run {
            stop,
            ..Run::default()
        };
        (program.clone(), run)
    };
    if !matches!(usual.stop, None | Some(Stop::NeverEnds | Stop::Missing(_))) {
        return (complete, usual);
    }
    let changes_output = |mut guesses: Vec<Guess>| {
        let (_, other) = guess_the_rest(program, options, &mut guesses);
        (other.texts(), &other.stop) != (usual.texts(), &usual.stop)
    };
    for (index, (missing, _)) in guesses.iter().enumerate() {
        for answers in answers_for(missing, program).into_iter().skip(1) {
            let mut others = guesses.clone();
            others[index].1 = answers;
            if changes_output(others) {
                return ask_for(missing);
            }
        }
    }
    if let Some((outermost, _)) = guesses.iter().find(|(missing, _)| is_element(missing))
        && nestings(&guesses).into_iter().any(changes_output)
    {
        return ask_for(outermost);
    }
    // Only now is it known that what else it misses does not come from a guess.
    if let Some(Stop::Missing(missing)) = &usual.stop {
        return ask_for(missing);
    }
    // The error may well come from what all our guesses lack.
    let is_fault = |line: &&str| line.contains("TypeError: ") || line.contains("SyntaxError: ");
    if usual.texts().iter().any(is_fault) {
        return ask_for(first);
    }
    (complete, usual)
}

/// Runs the program with `guesses`, and adds one for each further thing that it misses.
fn guess_the_rest(
    program: &Program,
    options: &Options,
    guesses: &mut Vec<Guess>,
) -> (Program, Run) {
    loop {
        let mut complete = program.clone();
        for (missing, answers) in guesses.iter() {
            complete
                .give(missing, answers)
                .expect("our delays are numbers");
            complete.filled_in.assumed.push(missing.clone());
        }
        let run = usual_run(&complete, options);
        if let Some(Stop::Missing(missing)) = &run.stop
            && guesses.len() < MAX_ASSUMED
            && !complete.filled_in.assumed.contains(missing)
            && let Some(answers) = answers_for(missing, program).into_iter().next()
        {
            guesses.push((missing.clone(), answers));
        } else {
            return (complete, run);
        }
    }
}

/// The guess to assume, and then those to test it with. None, for what cannot be assumed.
fn answers_for(missing: &Missing, program: &Program) -> Vec<Vec<String>> {
    let [object, list] = rich_values(&program.code);
    let texts = match missing {
        // A script may print, and a name with no ending may be a folder.
        Missing::File { name, .. } => match name.rsplit_once('.').map(|(_, ending)| ending) {
            None | Some("js" | "mjs" | "cjs" | "ts") => Vec::new(),
            Some(ending) if ending.contains('/') => Vec::new(),
            Some("json") => vec!["{}".into(), object, list],
            Some(_) => {
                let lines = Vec::from_iter(words(&program.code)).join("\n");
                vec!["text".into(), String::new(), lines, object]
            }
        },
        Missing::Element { sample, .. }
            if program.front.page.is_none() || program.filled_in.page =>
        {
            elements(sample, &program.code)
        }
        Missing::Function { .. } => {
            let results = ["{}".into(), object, list, "false".into()];
            let results = results.map(|result| (USUAL_DELAY_MS, result));
            let delays = [0, LONG_DELAY_MS].map(|delay| (delay, "{}".into()));
            let answers = |(delay, result): (u32, String)| vec![delay.to_string(), result];
            return results.into_iter().chain(delays).map(answers).collect();
        }
        _ => Vec::new(),
    };
    texts.into_iter().map(|text| vec![text]).collect()
}

/// Every name and string in the code, any of which it could be looking for.
fn words(code: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    on_engine_thread(|| {
        tree::has_node(code, |node| {
            // A string may be one key, or a path of them such as "user.name".
            let text = tree::name_of(node)
                .or(tree::text_of(node))
                .unwrap_or_default();
            let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            found.extend(words.chain([text]).map(String::from));
            false
        })
    });
    found
}

/// JSON for an object with every field that the code could be looking for, and for a list of such.
pub(crate) fn rich_values(code: &str) -> [String; 2] {
    let object: serde_json::Value = words(code).into_iter().map(|word| (word, 1)).collect();
    [object.to_string(), format!("[{object}]")]
}

/// The empty `sample`, then two that are full of all that the code could read, then a control.
fn elements(sample: &str, code: &str) -> Vec<String> {
    let (opening, closing) = tags(sample);
    let opening = opening.trim_end_matches('>');
    let is_attribute = |name: &String| {
        let is_plain = name
            .chars()
            .all(|sign| sign.is_alphanumeric() || sign == '-');
        is_plain && !name.is_empty() && !name.starts_with("on")
    };
    let names = words(code).into_iter().filter(is_attribute);
    let attributes: String = names.map(|it| format!(" {it}=1 data-{it}=1")).collect();
    let full = format!("{opening}{attributes}>text<b>more</b>{closing}");
    let mut elements = vec![sample.into(), full.repeat(2)];
    let innermost = opening.rsplit_once('<');
    let as_input = |(outer, tag): (&str, &str)| {
        Some(format!(
            "{outer}<input {} value=1>",
            tag.strip_prefix("div ")?
        ))
    };
    elements.extend(innermost.and_then(as_input));
    elements
}

/// The opening tags and the closing ones of an empty element, or of a few in one another.
fn tags(element: &str) -> (&str, &str) {
    element.split_at(element.find("</").unwrap_or(element.len()))
}

fn is_element(missing: &Missing) -> bool {
    matches!(missing, Missing::Element { .. })
}

/// The guesses with each element inside the one before, and the reverse. Events bubble.
fn nestings(guesses: &[Guess]) -> [Vec<Guess>; 2] {
    let mut inwards = guesses.to_vec();
    for (_, answers) in inwards.iter_mut().filter(|guess| is_element(&guess.0)) {
        answers[0] = tags(&answers[0]).0.into();
    }
    let outwards = inwards.iter().rev().cloned().collect();
    [inwards, outwards]
}
