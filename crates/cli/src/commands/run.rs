//! `looplings run`: what a program prints.

use crate::args::{Global, HostOption};
use crate::failure::{Exit, failure};
use crate::{input, missing, output};
use anyhow::Result;
use colored::Colorize;
use engine::search::{self, Orders};
use engine::timings::{Delay, Outcomes, all_outcomes};
use engine::{Browser, Host, Line, Program, Run, Stop, host_name};
use grader::RandomOrders;
use serde_json::json;
use std::fmt::Write;

/// How many lines of a run that was cut short are shown. An endless one has very many.
const LINES_BEFORE_STOP: usize = 20;

#[derive(clap::Args)]
#[command(after_long_help = "Examples:
  looplings run zero-delay --times
  looplings run puzzle.js --host node --all")]
pub struct Args {
    /// A file, an exercise id, or - for stdin
    program: String,

    #[command(flatten)]
    host: HostOption,

    /// Show when each line is printed
    #[arg(long)]
    times: bool,

    /// List every order that the program can print in, the usual one first
    #[arg(long)]
    all: bool,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let program = input::program(&args.program, &args.host, global)?;
    let options = global.options();
    let (program, usual) = missing::complete(program, &options)?;
    if usual.stop == Some(Stop::NeverEnds) {
        return show_start(&program, &usual, args, global);
    }
    if usual.stop.is_some() {
        return Err(stopped(&program, usual, global));
    }
    if args.all
        && let Some(found) = grader::random_orders(&program, &options, &usual)
    {
        return show_random_orders(&program, &usual, &found, args, global);
    }
    if args.all && program.front.has_ranges() {
        let Outcomes { orders, timings } = all_outcomes(&program, &options);
        return show_orders(&program, &orders, &timings, args, global);
    }
    if args.all {
        let orders = search::all_orders(&program, &options, &usual, usize::MAX);
        return show_orders(&program, &orders, &[], args, global);
    }
    if global.json {
        output::json(&as_json(&program, &usual, &usual.lines))?;
    } else {
        output::print(&as_text(&usual.lines, args.times))?;
        remark(&program, &usual);
        if program.front.has_ranges() {
            output::note("each request took its shortest time; `--all` tries the others");
        }
    }
    Ok(Exit::Success)
}

/// Shows what a run printed before it was cut short, and gives the error to report.
pub fn stopped(program: &Program, mut run: Run, global: &Global) -> anyhow::Error {
    let stop = run.stop.take().expect("the run was cut short");
    let shown = &run.lines[..run.lines.len().min(LINES_BEFORE_STOP)];
    // The stop is the error to report, even if stdout has gone.
    let _ = if global.json {
        let mut result = as_json(program, &run, shown);
        result["error"] = json!(stop.to_string());
        output::json(&result)
    } else {
        output::print(&as_text(shown, false))
    };
    if run.lines.len() > shown.len() {
        output::note(&format!(
            "it printed {} more lines",
            run.lines.len() - shown.len()
        ));
    }
    stop.into()
}

fn show_start(program: &Program, run: &Run, args: &Args, global: &Global) -> Result<Exit> {
    let shown = &run.lines[..run.lines.len().min(LINES_BEFORE_STOP)];
    if global.json {
        let mut result = as_json(program, run, shown);
        result["endless"] = json!(true);
        output::json(&result)?;
    } else {
        output::print(&as_text(shown, args.times))?;
        output::note(&format!("{}. This is how it starts", Stop::NeverEnds));
        remark(program, run);
    }
    Ok(Exit::Success)
}

fn show_random_orders(
    program: &Program,
    usual: &Run,
    found: &RandomOrders,
    args: &Args,
    global: &Global,
) -> Result<Exit> {
    let notes = found.notes(usual);
    if global.json {
        let texts: Vec<_> = found.runs.iter().map(Run::texts).collect();
        let host = host_name(program.host);
        output::json(&json!({ "orders": texts, "complete": false, "host": host, "notes": notes }))?;
    } else {
        let order = |(number, run): (usize, &Run)| {
            let lines = textwrap::indent(&as_text(&run.lines, args.times), "  ");
            format!("{}\n{lines}", format!("Order {number}").bold())
        };
        output::print(&Vec::from_iter((1..).zip(&found.runs).map(order)).join("\n"))?;
        notes.iter().for_each(|note| output::note(note));
    }
    Ok(Exit::Success)
}

/// `timings` is empty unless the program's `network` has ranges.
fn show_orders(
    program: &Program,
    orders: &Orders,
    timings: &[Vec<Delay>],
    args: &Args,
    global: &Global,
) -> Result<Exit> {
    let usual = &orders.runs[0];
    if global.json {
        let texts: Vec<_> = orders.runs.iter().map(Run::texts).collect();
        let host = host_name(program.host);
        let mut result = json!({ "orders": texts, "complete": orders.complete, "host": host, "notes": usual.notes() });
        if program.host == Host::Browser {
            let ids = |&only_in| {
                browsers(only_in)
                    .iter()
                    .map(|name| name.to_lowercase())
                    .collect::<Vec<_>>()
            };
            result["browsers"] = orders.only_in.iter().map(ids).collect();
        }
        if !timings.is_empty() {
            result["timings"] = json!(timings);
        }
        output::json(&result)?;
    } else {
        let mut text = String::new();
        for (index, run) in orders.runs.iter().enumerate() {
            let mut heading = match (index, orders.runs.len()) {
                (0, 1) if orders.complete => "The only order".to_string(),
                (0, _) => "Order 1 (usual)".to_string(),
                _ => format!("\nOrder {}", index + 1),
            };
            if program.host == Host::Browser && orders.runs.len() > 1 {
                write!(
                    heading,
                    ", in {}",
                    browsers(orders.only_in[index]).join(" and ")
                )?;
            }
            writeln!(text, "{}", heading.bold())?;
            if let Some(timing) = timings.get(index).filter(|_| orders.runs.len() > 1) {
                writeln!(text, "{}", output::harmless(&cause(timing, run)))?;
            }
            text.push_str(&textwrap::indent(&as_text(&run.lines, args.times), "  "));
        }
        output::print(&text)?;
        remark(program, usual);
    }
    if let Some(stop) = &orders.stop {
        return Err(failure(format!("in another order, {stop}"), stop.hint()));
    }
    if !orders.complete && !timings.is_empty() && orders.stop.is_none() {
        let message = "there are too many timings to try, so there may be more orders than these";
        return Err(failure(
            message,
            "give fewer requests a range, or narrow the ranges",
        ));
    }
    if !orders.complete {
        let message = "the search ran out of budget, so there may be more orders than these";
        return Err(failure(message, "a higher `--max-steps` gives it more"));
    }
    Ok(Exit::Success)
}

fn cause(timing: &[Delay], run: &Run) -> String {
    let delays = timing
        .iter()
        .map(|it| format!("{} takes {} ms", it.url, it.after));
    let mut choices = run.choices.iter();
    let is_close = choices.any(|it| it.taken > 0 && it.browser().is_none());
    let race = is_close.then(|| "a close race goes the other way".to_string());
    match delays.chain(race).collect::<Vec<_>>().join(", and ") {
        causes if causes.is_empty() => "when no request with a range is made:".into(),
        causes => format!("when {causes}:"),
    }
}

fn browsers(only_in: Option<Browser>) -> &'static [&'static str] {
    match only_in {
        Some(Browser::Chromium) => &["Chromium"],
        Some(Browser::Firefox) => &["Firefox"],
        None => &["Chromium", "Firefox"],
    }
}

fn remark(program: &Program, run: &Run) {
    if program.host_assumed {
        output::note(&format!(
            "assumed the {} host; `--host` picks another",
            host_name(program.host)
        ));
    }
    if run.used_random {
        output::note(
            "the random numbers come from a fixed seed; real runs differ, and `--all` lists their orders",
        );
    }
    run.notes().iter().for_each(|note| output::note(note));
}

fn as_text(lines: &[Line], times: bool) -> String {
    let width = lines
        .last()
        .map_or(0, |last| last.time.as_millis().to_string().len());
    let mut text = String::new();
    for line in lines {
        if times {
            text += &format!(
                "{}  ",
                format!("{:>width$} ms", line.time.as_millis()).dimmed()
            );
        }
        text.extend([&*output::harmless(&line.text), "\n"]);
    }
    text
}

fn as_json(program: &Program, run: &Run, lines: &[Line]) -> serde_json::Value {
    let lines: Vec<_> = lines
        .iter()
        .map(|line| json!({ "text": line.text, "time_ms": line.time.as_millis() as u64 }))
        .collect();
    json!({
        "lines": lines,
        "host": host_name(program.host),
        "host_assumed": program.host_assumed,
        "notes": run.notes(),
    })
}
