//! Runs each program, and draws all that any page will show of it.

use super::selection::Pick;
use super::{carry_on, program_file, progress, variants};
use crate::failure::failure;
use anyhow::Result;
use engine::search::all_orders;
use engine::{Options, Program, Run};
use grader::Key;
use grader::beliefs::BELIEFS;
use grader::class::Manifest;
use rayon::prelude::*;
use render::board::Board;
use render::handout::{Html, Question, Solution, WrongAnswer};

const MOST_ORDERS: usize = 6;
const MOST_WRONG_ANSWERS: usize = 3;

/// A program that is ready to be put on pages and in folders.
pub struct Solved {
    pub id: String,
    pub extension: &'static str,
    pub learners_file: String,
    pub teachers_file: String,
    pub question: Html,
    pub worked: Html,
    pub brief: Html,
}

/// Where a handout with variants keeps the worked answers to a question.
pub fn worked_page(index: usize) -> String {
    format!("worked/{}.html", Manifest::key(index))
}

/// For each question, the programs that may stand there.
pub fn pools(
    picks: &[Pick],
    variants: Option<usize>,
    seed: u64,
    options: &Options,
) -> Result<Vec<Vec<Solved>>> {
    let size = variants.unwrap_or(1).min(variants::POOL);
    let request = |pick| variants.and_then(|_| variants::request(pick));
    let total = picks.iter().map(|pick| request(pick).map_or(1, |_| size));
    let bar = progress("Working out answers", total.sum());
    let pool = |(index, pick): (usize, &Pick), request: Option<_>| -> Result<Vec<Solved>> {
        let key = variants.map_or(pick.id.clone(), |_| Manifest::key(index));
        let solve = |id: String, program: &Program| {
            carry_on()?;
            bar.inc(1);
            engine::on_engine_thread(|| solve(index, &key, id, program, options))
        };
        let Some(request) = request else {
            return Ok(vec![solve(pick.id.clone(), &pick.program)?]);
        };
        // Seeds that are close must not give the same programs at other places.
        let mut seeds = fastrand::Rng::with_seed(seed);
        let seed = (0..=index).fold(0, |_, _| seeds.u64(..));
        let programs = engine::on_engine_thread(|| -> Result<Vec<_>> {
            variants::programs(request, seed)?.take(size).collect()
        })?;
        // No other id has an underscore.
        let numbered = programs.par_iter().enumerate();
        numbered
            .map(|(place, program)| solve(format!("{key}_{:02}", place + 1), program))
            .collect()
    };
    let requests: Vec<_> = picks.iter().map(request).collect();
    let threads = rayon::ThreadPoolBuilder::new()
        .stack_size(engine::STACK_BYTES)
        .start_handler(|_| engine::adopt_thread());
    let work = picks.par_iter().enumerate().zip(requests);
    let work = work.map(|(pick, request)| pool(pick, request));
    threads.build()?.install(|| work.collect())
}

fn solve(
    index: usize,
    sheet_key: &str,
    id: String,
    program: &Program,
    options: &Options,
) -> Result<Solved> {
    let key = Key::new(program, options).map_err(|error| {
        let message = format!("{} has no answer key: {error}", program.name);
        failure(message, error.hint())
    })?;
    let lines = |run: &Run| run.lines.iter().map(|line| line.text.clone()).collect();
    let found = all_orders(program, options, key.usual(), MOST_ORDERS);
    let mut orders: Vec<Vec<String>> = vec![lines(key.usual())];
    for order in found.runs.iter().map(lines) {
        // Outputs that differ only in a reading of the clock are one order.
        let is_same = |known: &Vec<String>| {
            let mut pairs = known.iter().zip(&order);
            known.len() == order.len() && pairs.all(|(a, b)| key.same_line(a, b))
        };
        if !orders.iter().any(is_same) {
            orders.push(order);
        }
    }
    let is_assumed = !key.usual().assumed_urls.is_empty();
    let assumed = is_assumed.then(|| "every request answers after 100 ms: {}".to_string());
    let question = Question::new(index + 1, sheet_key, program, Vec::from_iter(assumed));
    let solution = Solution {
        question: &question,
        id: &id,
        program,
        orders,
        has_more_orders: !found.complete,
        notes: key.notes(),
        wrong_answers: wrong_answers(&key),
    };
    Ok(Solved {
        extension: program_file::extension(program),
        learners_file: program_file::for_learner(program),
        teachers_file: program_file::for_teacher(program),
        question: question.html(),
        worked: solution.worked(&Board::of(program, options)),
        brief: solution.brief(&worked_page(index)),
        id,
    })
}

/// The commonest few, each with the commonest belief that leads to it.
fn wrong_answers(key: &Key) -> Vec<WrongAnswer> {
    let mut answers: Vec<WrongAnswer> = Vec::new();
    for believer in BELIEFS.iter().filter_map(|belief| key.believer(belief)) {
        if answers.iter().all(|answer| answer.lines != believer.lines) {
            answers.push(WrongAnswer {
                lines: believer.lines.clone(),
                claim: believer.belief.claim,
                truth: believer.belief.truth,
            });
        }
        if answers.len() == MOST_WRONG_ANSWERS {
            break;
        }
    }
    answers
}
