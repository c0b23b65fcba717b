//! Puts simulated learners through practice and placement.
//!
//! They hold beliefs from our own catalogue and never learn, so this shows that the search
//! works, and says nothing of real people.

use anyhow::{Context, Result};
use course::Course;
use engine::Options;
use engine::pool::in_parallel;
use fastrand::Rng;
use grader::beliefs::{self, BELIEFS, Belief};
use grader::{Key, visible};
use rayon::prelude::*;
use tutor::view::Content;
use tutor::{Day, Intent, Mode, Practice, Progress, Tutor};

/// How often an answer has a slip in it.
const SLIPS: f64 = 0.1;

/// How often a learner gets a question right from a lesson that they do not know.
const LUCK: f64 = 0.2;

#[derive(clap::Args)]
pub struct Args {
    /// How many learners take each mode
    #[arg(long, default_value_t = 200)]
    learners: u64,

    /// How many practice questions each is asked
    #[arg(long, default_value_t = 10)]
    questions: usize,

    /// How many lessons they have read. They hold only beliefs that those correct
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    lessons: usize,

    /// Draw every belief alike, not by how common it is
    #[arg(long)]
    uniform: bool,

    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// List each learner whose beliefs were not all found
    #[arg(long)]
    misses: bool,
}

/// How practice went for one learner.
struct Search {
    held: usize,
    /// Whether each belief of theirs ended up more likely than not.
    is_found: bool,
    /// Whether `progress` states each of them.
    is_stated: bool,
    /// Whether `progress` states one that they do not hold.
    is_wronged: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let course = tutor::built_in_course();
    let randoms = || {
        (0..args.learners)
            .into_par_iter()
            .map(|it| Rng::with_seed((args.seed << 32) + it))
    };
    let searches = randoms().map(|random| practise(course, args, random));
    let searches = in_parallel(|| searches.collect::<Result<Vec<_>>>())?;
    for (label, held) in [
        ("one belief", 1..=1),
        ("two beliefs", 2..=2),
        ("all", 1..=2),
    ] {
        let group = Vec::from_iter(searches.iter().filter(|it| held.contains(&it.held)));
        let share = |test: fn(&Search) -> bool| percent(group.iter().map(|it| test(it)));
        println!(
            "practice, {label}: {} learners, {} found, {} stated, {} told of a belief that they lack",
            group.len(),
            share(|it| it.is_found),
            share(|it| it.is_stated),
            share(|it| it.is_wronged),
        );
    }
    let placed = randoms().map(|random| place(course, random));
    let placed = in_parallel(|| placed.collect::<Result<Vec<_>>>())?;
    let within = |lessons| percent(placed.iter().map(|(off, _)| *off <= lessons));
    let questions = placed.iter().map(|it| it.1).sum::<usize>() as f64 / placed.len() as f64;
    println!(
        "placement: {} at the very lesson, {} within one, after {questions:.1} questions on average",
        within(0),
        within(1)
    );
    Ok(())
}

fn practise(course: &Course, args: &Args, mut random: Rng) -> Result<Search> {
    let mut progress = Progress::in_memory(course, Day(0));
    let read = &course.lessons()[..args.lessons.min(course.lessons().len())];
    read.iter().for_each(|it| progress.record_read(&it.id));
    let taught = BELIEFS.iter().filter(|it| progress.has_read(it.lesson));
    let tickets = |it: &Belief| {
        if args.uniform {
            1
        } else {
            1 << (it.commonness - 1)
        }
    };
    let lots = Vec::from_iter(taught.flat_map(|it| std::iter::repeat_n(it, tickets(it))));
    let count = random.usize(1..=2);
    let mut held = Vec::from_iter((0..count).filter_map(|_| random.choice(&lots).copied()));
    held.dedup();

    let mut practice = Practice::adaptive(random.u64(..));
    let mut log = String::new();
    for _ in 0..args.questions {
        let key = Key::new(
            &practice.next(&progress)?.generated.program,
            &Options::default(),
        )?;
        let mut lines = expected(&key, &held);
        if random.f64() < SLIPS {
            slip(&mut lines, &mut random);
        }
        let mark = progress.grade_practice(&key, &lines.join("\n"))?.mark;
        log += &format!(" {:?}{:?}", mark.verdict, mark.misconceptions);
    }
    let profile = progress.profile();
    let stated = Vec::from_iter(progress.likely_beliefs().iter().map(|it| it.belief));
    let is_found = held.iter().all(|belief| profile.chance(belief) > 0.5);
    if args.misses && !is_found {
        let chances = held
            .iter()
            .map(|it| format!("{} {:.2}", it.id, profile.chance(it)));
        println!("{}:{log}", Vec::from_iter(chances).join(", "));
    }
    Ok(Search {
        held: held.len(),
        is_found,
        is_stated: held.iter().all(|belief| stated.contains(belief)),
        is_wronged: stated.iter().any(|belief| !held.contains(belief)),
    })
}

/// What the holder of `held` writes down. Where two rules cannot run together, one decides.
fn expected(key: &Key, held: &[&Belief]) -> Vec<String> {
    let mut applying = held.to_vec();
    applying.retain(|belief| belief.may_apply_to(key.program()));
    let together = (applying.len() > 1).then(|| beliefs::replay(key, &applying));
    let alone = || {
        held.iter()
            .find_map(|it| Some(key.believer(it)?.lines.clone()))
    };
    let truth = || visible(key.usual()).map(|(_, text)| text.into()).collect();
    together.flatten().or_else(alone).unwrap_or_else(truth)
}

/// Swaps two neighbours, moves a line anywhere, or leaves one out.
fn slip(lines: &mut Vec<String>, random: &mut Rng) {
    if lines.len() < 2 {
        return;
    }
    let from = random.usize(1..lines.len());
    let line = lines.remove(from);
    match random.u8(..3) {
        0 => lines.insert(from - 1, line),
        1 => lines.insert(random.usize(..from), line),
        _ => {}
    }
}

/// By how many lessons a learner who knows those before some lesson is misplaced, and
/// after how many questions.
fn place(course: &Course, mut random: Rng) -> Result<(usize, usize)> {
    let known = random.usize(..course.lessons().len());
    let progress = Progress::in_memory(course, Day(0));
    let mut tutor = Tutor::round(progress, Options::default(), 0, Mode::Placement)?;
    loop {
        match tutor.view().content {
            Content::Question(question) => {
                let is_asked = |it: &&course::Exercise| {
                    it.program()
                        .is_ok_and(|it| it.question_code() == question.listing.code)
                };
                let exercise = course
                    .exercises()
                    .find(is_asked)
                    .context("an unknown question")?;
                let is_known = course.number(course.lesson_of(exercise)) <= known;
                let run = engine::run(exercise.program()?, &Options::default());
                tutor.act(
                    match random.f64() < if is_known { 1.0 - SLIPS } else { LUCK } {
                        true => Intent::Submit(run.texts().join("\n")),
                        false => Intent::Skip,
                    },
                );
            }
            Content::Report(report) => {
                let start = course.lesson(&report.start.context("no start")?.lesson)?;
                return Ok((course.number(start).abs_diff(known + 1), report.total));
            }
            _ => anyhow::bail!("the placement ended with no report"),
        }
    }
}

fn percent(results: impl ExactSizeIterator<Item = bool>) -> String {
    let all = results.len() as f64;
    format!(
        "{:.1}%",
        100.0 * results.filter(|&it| it).count() as f64 / all
    )
}
