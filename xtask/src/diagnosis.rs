//! Scores the diagnosis on labelled wrong answers, and on answers shuffled at random.

use anyhow::{Context, Result};
use engine::{Options, Program};
use grader::evidence::Diagnosis;
use grader::{Key, Mark};
use rayon::prelude::*;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

const SHUFFLES: usize = 40;

/// A shorter output has so few orders that many of them are some believer's.
const MIN_LINES_TO_SHUFFLE: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// JSON lines with `exercise` or `source`, `answer`, and perhaps `beliefs` and `kind`
    #[arg(default_value = "crates/grader/tests/beliefs/wrong-answers.jsonl")]
    file: PathBuf,

    /// List each answer whose first belief is not one of its labels
    #[arg(long)]
    misses: bool,

    /// Also count how many shuffles of the exercises' outputs get a diagnosis
    #[arg(long)]
    shuffles: bool,
}

#[derive(Deserialize)]
struct Row {
    exercise: Option<String>,
    source: Option<String>,
    answer: Vec<String>,
    /// Empty if the cause is none of the catalogue's beliefs, and absent if it is not known.
    beliefs: Option<Vec<String>>,
    kind: Option<String>,
}

#[derive(Default)]
struct Tally {
    answers: usize,
    right_first: usize,
    all_named: usize,
    only_wrong: usize,
    silent: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.file.display();
    let text = fs::read_to_string(&args.file).with_context(|| format!("cannot read {name}"))?;
    let mut tallies = BTreeMap::<String, Tally>::new();
    for (number, line) in (1..).zip(text.lines()).filter(|it| !it.1.trim().is_empty()) {
        let row: Row = serde_json::from_str(line).with_context(|| format!("{name}:{number}"))?;
        let mark = match row.mark() {
            Ok(mark) if !mark.verdict.is_right() => mark,
            other => {
                let why = other.map_or_else(|error| error.to_string(), |_| "it is right".into());
                println!("line {number} is left out: {why}");
                continue;
            }
        };
        let (labels, named) = (
            row.beliefs.as_deref().unwrap_or_default(),
            &mark.misconceptions,
        );
        let is_label = |id: &&str| labels.iter().any(|label| label == id);
        let is_right_first = named.first().is_some_and(is_label);
        for group in row.groups() {
            let tally = tallies.entry(group).or_default();
            tally.answers += 1;
            tally.right_first += usize::from(is_right_first);
            tally.all_named += usize::from(
                !labels.is_empty() && labels.iter().all(|it| named.contains(&it.as_str())),
            );
            tally.only_wrong += usize::from(
                row.beliefs.is_some() && !named.is_empty() && !named.iter().any(is_label),
            );
            tally.silent += usize::from(named.is_empty());
        }
        if args.misses && !is_right_first && (labels.len() + named.len()) > 0 {
            let fits = Vec::from_iter(mark.evidence.exact_fits().map(|it| it.id));
            let place = row.exercise.as_deref().unwrap_or("pasted");
            println!("line {number}, {place}: is {labels:?}, named {named:?}, exact fits {fits:?}");
        }
    }
    println!(
        "{:<28} answers  right first  all named  only wrong  silent",
        ""
    );
    for (group, it) in tallies {
        let [first, all, wrong, silent] = [it.right_first, it.all_named, it.only_wrong, it.silent]
            .map(|count| format!("{:.1}%", 100.0 * count as f64 / it.answers as f64));
        println!(
            "{group:<28} {:>7}  {first:>11}  {all:>9}  {wrong:>10}  {silent:>6}",
            it.answers
        );
    }
    if args.shuffles {
        shuffle();
    }
    Ok(())
}

impl Row {
    fn mark(&self) -> Result<Mark> {
        let (program, lesson) = match (&self.source, &self.exercise) {
            (Some(source), _) => (Program::parse("pasted.js", source)?, None),
            (None, id) => {
                let id = id.as_deref().context("it has no `exercise` or `source`")?;
                let exercise = tutor::built_in_course().exercise(id)?;
                (exercise.program()?.clone(), Some(exercise.lesson.as_str()))
            }
        };
        let key = Key::new(&program, &Options::default())?.in_lesson(lesson);
        Ok(key.mark(&self.answer.join("\n"))?)
    }

    fn groups(&self) -> Vec<String> {
        let origin = if self.source.is_some() {
            "pasted"
        } else {
            "course"
        };
        match self.beliefs.as_deref() {
            None => vec![format!("{origin}, unlabelled")],
            Some([]) => vec![format!("{origin}, no listed belief")],
            Some(_) => {
                let of_kind = self
                    .kind
                    .iter()
                    .map(|kind| format!("{origin}, kind {kind}"));
                of_kind.chain([origin.into()]).collect()
            }
        }
    }
}

struct Shuffle {
    is_named: bool,
    is_a_believers: bool,
}

fn shuffle() {
    let exercises: Vec<_> = tutor::built_in_course().exercises().collect();
    let each = exercises.par_iter().filter_map(|exercise| {
        let key = Key::new(exercise.program().ok()?, &Options::default()).ok()?;
        let key = key.in_lesson(Some(&exercise.lesson));
        let (mut lines, mut random) = (key.usual().texts(), fastrand::Rng::with_seed(1));
        let marks = (0..SHUFFLES).filter_map(|_| {
            random.shuffle(&mut lines);
            key.mark(&lines.join("\n"))
                .ok()
                .filter(|it| !it.verdict.is_right())
        });
        let outcome = |mark: Mark| Shuffle {
            is_named: mark.diagnosis != Diagnosis::Nothing,
            is_a_believers: mark.evidence.exact_fits().next().is_some(),
        };
        let named = Vec::from_iter(marks.map(outcome));
        Some((key.usual().lines.len().min(MIN_LINES_TO_SHUFFLE), named))
    });
    let mut by_length = BTreeMap::<_, Vec<_>>::new();
    for (length, named) in engine::pool::in_parallel(|| each.collect::<Vec<_>>()) {
        by_length.entry(length).or_default().extend(named);
    }
    for (length, named) in by_length.iter().filter(|it| !it.1.is_empty()) {
        let share = |counts: fn(&&Shuffle) -> bool| {
            100.0 * named.iter().filter(counts).count() as f64 / named.len() as f64
        };
        let more = if *length == MIN_LINES_TO_SHUFFLE {
            " or more"
        } else {
            ""
        };
        println!(
            "{length} lines{more}: of {} wrong shuffles, {:.1}% get a diagnosis, and {:.1}% get one without being just what a believer expects",
            named.len(),
            share(|it| it.is_named),
            share(|it| it.is_named && !it.is_a_believers)
        );
    }
}
