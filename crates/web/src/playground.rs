//! Any program: what it prints, in which orders, and its board.

use crate::server::{options, problem};
use crate::source::{Source, missing};
use engine::{Detail, Missing, Options, Program, Run, Stop, host_name, search};
use render::board::Board;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tutor::Problem;

/// More than these would take a page longer to lay out than the program took to run.
const MAX_LINES: usize = 1000;
const MAX_ORDERS: usize = 24;

/// A run to step through. It is all text and numbers, so that a link can hold it.
#[derive(Serialize, Deserialize)]
pub struct Replay {
    program: Source,
    plan: Vec<usize>,
    draws: Option<Vec<f64>>,
    /// The index of the printed line to start at. Without one, the run starts at its start.
    line: Option<usize>,
}

impl From<tutor::Replay> for Replay {
    fn from(replay: tutor::Replay) -> Self {
        Self {
            program: Source::from(&replay.program),
            plan: replay.plan,
            draws: replay.draws,
            line: Some(replay.line),
        }
    }
}

pub fn run(source: &Source) -> Result<Value, Problem> {
    let (program, usual) = source.complete()?;
    Ok(outcome(&program, &usual, vec![order(&usual, None)], true))
}

pub fn orders(source: &Source) -> Result<Value, Problem> {
    let (program, usual) = source.complete()?;
    if usual.stop.is_some() {
        return Ok(outcome(&program, &usual, vec![order(&usual, None)], true));
    }
    if let Some(outcome) = random_orders(&program, &usual) {
        return Ok(outcome);
    }
    let found = search::all_orders(&program, &options(), &usual, MAX_ORDERS);
    let runs = found.runs.iter().zip(found.only_in);
    let orders = runs.map(|(run, only_in)| order(run, only_in)).collect();
    Ok(outcome(&program, &usual, orders, found.complete))
}

/// `None` if chance makes no difference to the order.
fn random_orders(program: &Program, usual: &Run) -> Option<Value> {
    let found = grader::random_orders(program, &options(), usual)?;
    let drawn = |(run, draws)| {
        let mut order = order(run, None);
        order["draws"] = json!(draws);
        order
    };
    let orders = found.runs.iter().zip(&found.draws).take(MAX_ORDERS);
    let is_whole = found.runs.len() <= MAX_ORDERS;
    let mut outcome = outcome(program, usual, orders.map(drawn).collect(), is_whole);
    outcome["notes"] = json!(found.notes(usual));
    Some(outcome)
}

pub fn board(replay: Replay) -> Result<Value, Problem> {
    let (program, usual) = replay.program.complete()?;
    let is_usual = replay.plan.iter().all(|&option| option == 0) && replay.draws.is_none();
    let options = Options {
        plan: replay.plan,
        draws: replay.draws,
        detail: Detail::Full,
        ..options()
    };
    let run = match is_usual && missing(&usual).is_none() {
        true => engine::retrace(&program, &options, usual),
        false => engine::run(&program, &options),
    };
    let board = Board::new(&program, &run);
    let start = replay.line.map_or(0, |line| board.step_of_line(line));
    Ok(player(&board, start))
}

pub fn player(board: &Board, start: usize) -> Value {
    json!({ "player": board.player(start), "stop": board.stop().map(stopped) })
}

fn outcome(program: &Program, usual: &Run, orders: Vec<Value>, complete: bool) -> Value {
    let ask = |it: &Missing| json!({ "cause": it.to_string(), "questions": it.questions() });
    json!({
        "missing": missing(usual).map(ask),
        "host": host_name(program.host),
        "orders": orders,
        "complete": complete,
        "notes": usual.notes(),
        "stop": usual.stop.as_ref().map(stopped),
    })
}

fn order(run: &Run, only_in: Option<engine::Browser>) -> Value {
    let line =
        |line: &engine::Line| json!({ "text": line.text, "ms": line.time.as_millis() as u64 });
    json!({
        "lines": Vec::from_iter(run.lines.iter().take(MAX_LINES).map(line)),
        "left_out": run.lines.len().saturating_sub(MAX_LINES),
        "plan": run.plan(),
        "only_in": only_in.map(|browser| format!("{browser:?}")),
    })
}

fn stopped(stop: &Stop) -> Problem {
    problem(stop, stop.hint())
}
