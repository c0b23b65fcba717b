//! Tries programs in a child process first, so that one bad program does not end a batch
//! or the full-screen course. A run is pure: what was safe there is safe here.

use crate::failure::Exit;
use anyhow::Result;
use engine::{Options, Program, Stop};
use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

/// The hidden command that the child runs.
pub const COMMAND: &str = "screen-programs";

const SAFE: &str = "safe\n";

thread_local! {
    /// It serves one program after another, until one kills it.
    static CHILD: RefCell<Option<Child>> = const { RefCell::new(None) };
}

/// From now on, every answer key is screened.
pub fn enable() {
    engine::supervision::screen_with(|program, options| {
        // With no child to be had, the watch on this process is still there.
        CHILD
            .with_borrow_mut(|child| ask(child, program, options.max_steps))
            .unwrap_or(None)
    });
}

/// The child's side: a program in on each line of stdin, and a word out if it survives.
pub fn serve() -> Result<Exit> {
    for line in io::stdin().lock().lines() {
        let (program, max_steps): (Program, u64) = serde_json::from_str(&line?)?;
        let run = engine::run(
            &program,
            &Options {
                max_steps,
                ..Options::default()
            },
        );
        // Finding this out again would double the wait.
        if let Some(stop @ Stop::OutOfSteps { .. }) = run.stop {
            return Err(stop.into());
        }
        crate::output::print(SAFE)?;
    }
    Ok(Exit::Success)
}

fn ask(slot: &mut Option<Child>, program: &Program, max_steps: u64) -> io::Result<Option<Stop>> {
    let mut child = slot.take().map_or_else(spawn, Ok)?;
    let (Some(stdin), Some(stdout)) = (&mut child.stdin, &mut child.stdout) else {
        return Ok(None);
    };
    stdin.write_all((serde_json::to_string(&(program, max_steps))? + "\n").as_bytes())?;
    if stdout.read_exact(&mut [0; SAFE.len()]).is_ok() {
        *slot = Some(child);
        return Ok(None);
    }
    let complaint = child.wait_with_output()?.stderr;
    let said = |label: &str| {
        let lines = BufReader::new(complaint.as_slice())
            .lines()
            .map_while(Result::ok);
        lines
            .filter_map(|line| Some(line.strip_prefix(label)?.to_string()))
            .last()
    };
    Ok(Some(Stop::Screened {
        cause: said("error: ")
            .unwrap_or_else(|| "the program crashes the JavaScript engine".into()),
        hint: said("hint: ")
            .unwrap_or_else(|| "look for code or data that is nested very deeply".into()),
    }))
}

fn spawn() -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .arg(COMMAND)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
}
