//! `looplings verify`: our orders against those of the real Node or browser.

use crate::args::{Global, HostOption};
use crate::failure::{self, Exit, failure};
use crate::sign_of_life;
use crate::{input, output};
use anyhow::Result;
use colored::Colorize;
use engine::{Browser, Host, Program, SLIP, host_name};
use grader::Key;
use serde_json::{Value, json};
use std::fmt::Write;
use verify::{Comparison, Runtimes, Seen, Verdict};

/// How many lines of one difference are shown. `--json` has them all.
const DIFFERENCE_LINES: usize = 40;

#[derive(clap::Args)]
#[command(
    after_long_help = "This runs the code for real, so give it only programs that you trust. \
It needs Node 24 or later for the node host, and Chromium, Chrome, Edge or Firefox for the browser host. \
LOOPLINGS_NODE and LOOPLINGS_BROWSER name the programs to use.

Examples:
  looplings verify puzzle.js
  looplings verify puzzle.js --browser firefox
  looplings verify puzzle.js --host node --runs 50"
)]
pub struct Args {
    /// Files, exercise ids, or - for stdin
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<String>,

    #[command(flatten)]
    host: HostOption,

    /// The browser to ask: chromium or firefox [default: the first that is installed]
    #[arg(long, value_name = "NAME", value_parser = verify::parse_browser)]
    browser: Option<Browser>,

    /// How many times to run each program
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    runs: u32,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    // Everything is read first, so that a mistyped name costs no wait.
    let load = |argument: &String| input::program(argument, &args.host, global);
    let programs: Vec<Program> = args.programs.iter().map(load).collect::<Result<_>>()?;
    output::note("this runs the code for real, on the Node or browser installed here");
    ctrlc::set_handler(verify::interrupt)?;

    let mut runtimes = Runtimes::with_browser(args.browser);
    let mut reports = Vec::new();
    let (mut differs, mut failed) = (false, false);
    for program in &programs {
        let mut report = json!({ "program": program.name, "host": host_name(program.host) });
        // Among others, as in `verify exercises/*/*.js`, a whiteboard program is no mistake.
        if program.host == Host::Whiteboard
            && programs.iter().any(|other| other.host != program.host)
        {
            output::note(&format!(
                "skipped {}: {}",
                program.name,
                verify::Error::Whiteboard
            ));
            report["verdict"] = json!("skipped");
            reports.push(report);
            continue;
        }
        match compare(&mut runtimes, program, args.runs, global) {
            Ok((runtime, comparison)) => {
                differs |= comparison.verdict() == Verdict::Different;
                failed |= comparison.verdict() == Verdict::Unknown;
                if !global.json {
                    output::print(&as_text(program, &runtime, &comparison)?)?;
                }
                report["runtime"] = json!(runtime);
                report["verdict"] = json!(comparison.verdict());
                report["outputs"] = comparison.outputs.iter().map(as_json).collect();
            }
            Err(error) => {
                let real = error.downcast_ref::<verify::Error>();
                if real.is_some_and(|real| !real.is_about_the_program()) {
                    return Err(error);
                }
                failed = true;
                report["verdict"] = json!("error");
                report["error"] = json!(error.to_string());
                let message = format!("cannot verify {}: {error}", program.name);
                failure::report(&error.context(message));
            }
        }
        reports.push(report);
    }
    if global.json {
        output::json(&json!({ "programs": reports }))?;
    }
    Ok(match (differs, failed) {
        (_, true) => Exit::Failed,
        (true, false) => Exit::Wrong,
        (false, false) => Exit::Success,
    })
}

/// Code runs for real only once our own engine has run it to its end.
fn compare(
    runtimes: &mut Runtimes,
    program: &Program,
    runs: u32,
    global: &Global,
) -> Result<(String, Comparison)> {
    // If no browser can be found, that is said below, after anything about the program.
    let options = engine::Options {
        browser: runtimes.family().ok(),
        ..global.options()
    };
    let key = Key::new(program, &options).map_err(|error| failure(&error, error.hint()))?;
    let _waiting = sign_of_life::waiting();
    let runtime = runtimes.name(program.host)?;
    Ok((runtime, runtimes.compare(&key, runs)?))
}

fn as_text(program: &Program, runtime: &str, comparison: &Comparison) -> Result<String> {
    let finding = match comparison.verdict() {
        Verdict::Different => "differs from".red(),
        Verdict::Unknown => "could not be fully compared with".yellow(),
        _ => "agrees with".green(),
    };
    let assumed = if program.host_assumed {
        " (host assumed)"
    } else {
        ""
    };
    let name = output::harmless(&program.name);
    let mut text = format!("{} {finding} {runtime}{assumed}\n", name.bold());
    let runs: u32 = comparison.outputs.iter().map(|seen| seen.times).sum();
    let mut count = |times: u32, what: &str| {
        let unit = if runs == 1 { "run" } else { "runs" };
        text += &format!("  {times} of {runs} {unit}: {what}\n");
    };
    for (verdict, what) in [
        (Verdict::Usual, "our usual order"),
        (Verdict::Possible, "another order that we allow"),
        (
            Verdict::Stalled,
            &format!("not counted, since the machine fell over {SLIP:?} behind"),
        ),
        (
            Verdict::Unknown,
            "the search ran out of budget; a higher `--max-steps` gives it more",
        ),
        (Verdict::Different, "an output that we do not allow"),
    ] {
        let alike = comparison
            .outputs
            .iter()
            .filter(|seen| seen.verdict == verdict);
        match alike.map(|seen| seen.times).sum() {
            0 => {}
            times => count(times, what),
        }
    }
    let mut outputs = comparison.outputs.iter();
    if let Some(seen) = outputs.find(|seen| seen.verdict == Verdict::Different) {
        write_difference(&mut text, seen)?;
    }
    Ok(text)
}

fn write_difference(text: &mut String, seen: &Seen) -> std::fmt::Result {
    let difference = seen.difference().unwrap_or_default();
    let mut lines = difference.lines();
    for line in lines.by_ref().take(DIFFERENCE_LINES) {
        let line = output::harmless(line);
        let painted = match line.chars().next() {
            Some('-') => line.red(),
            Some('+') => line.green(),
            _ => line.normal(),
        };
        writeln!(text, "    {painted}")?;
    }
    if lines.next().is_some() {
        writeln!(text, "    … `--json` has both outputs in full")?;
    }
    Ok(())
}

fn as_json(seen: &Seen) -> Value {
    let nearest = seen.nearest.as_ref();
    json!({
        "lines": seen.lines,
        "times": seen.times,
        "verdict": seen.verdict,
        "nearest": nearest.map(|nearest| &nearest.lines),
        "first_difference": nearest.map(|nearest| nearest.agreed + 1),
        "lag_ms": nearest.map(|nearest| nearest.lag.as_millis() as u64),
    })
}
