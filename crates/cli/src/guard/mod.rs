//! Ends the process cleanly when a program does what the step budget cannot stop.
//!
//! The command runs on an engine thread while the main thread watches it. A thread cannot
//! be killed, so a command that has to outlive a bad program first tries each one in a
//! child process (`screening`).

mod memory;
pub mod screening;

use crate::failure::{self, Exit, failure};
use crate::{output, screen};
use engine::DEFAULT_MAX_STEPS;
use engine::supervision::{self, Pulse};
use std::collections::HashMap;
use std::thread;
use std::time::Duration;

/// Time is counted in looks, so that a process that is suspended does not run out of it.
const LOOKS_PER_SECOND: u64 = 50;

/// With the default budget, a run may go this many seconds without calling anything,
/// and take this many in all. Both grow with `--max-steps`.
const MAX_SILENCE: u64 = 4;
const MAX_RUN_TIME: u64 = 30;

/// A long run says that it is alive after this many seconds, and then every ten.
const FIRST_SIGN_OF_LIFE: u64 = 2;

/// Runs `command` under watch, and exits with its result.
pub fn supervise(command: impl FnOnce() -> Exit + Send + 'static) -> ! {
    exit_on_abort();
    let spawned = thread::Builder::new()
        .stack_size(engine::STACK_BYTES)
        .spawn(|| {
            engine::adopt_thread();
            // Exiting from here spares us freeing the JavaScript heap.
            std::process::exit(command() as i32)
        });
    let Ok(worker) = spawned else {
        give_up(&failure(
            "there is not enough memory to start",
            "allow this process 1 GB",
        ));
    };
    let mut watches: HashMap<u64, Watch> = HashMap::new();
    while !worker.is_finished() {
        thread::sleep(Duration::from_millis(1000 / LOOKS_PER_SECOND));
        let pulses = supervision::pulses();
        if memory::was_refused() {
            give_up(&out_of_memory(
                pulses
                    .first()
                    .map_or("this command", |pulse| &pulse.program),
            ));
        }
        watches.retain(|number, _| pulses.iter().any(|pulse| pulse.number == *number));
        for pulse in &pulses {
            let watch = watches.entry(pulse.number).or_insert_with(Watch::new);
            watch.look(pulse).unwrap_or_else(|error| give_up(&error));
        }
    }
    give_up(&failure(
        "Looplings has a bug",
        "please report it, with the lines above",
    ))
}

/// What has been seen of one run.
struct Watch {
    memory_at_start: usize,
    looks: u64,
    silent_looks: u64,
    beats: u64,
}

impl Watch {
    fn new() -> Self {
        Self {
            memory_at_start: memory::in_use(),
            looks: 0,
            silent_looks: 0,
            beats: 0,
        }
    }

    fn look(&mut self, pulse: &Pulse) -> anyhow::Result<()> {
        let name = &pulse.program;
        let allocated = memory::in_use().saturating_sub(self.memory_at_start);
        if allocated > memory::MAX_BYTES {
            return Err(out_of_memory(name));
        }
        let beats = pulse.beats();
        self.looks += 1;
        self.silent_looks = if std::mem::replace(&mut self.beats, beats) == beats {
            self.silent_looks + 1
        } else {
            0
        };

        let scale = pulse.max_steps.div_ceil(DEFAULT_MAX_STEPS);
        let hint = "if it is only heavy, a higher `--max-steps` also gives it more time";
        let (seconds, silence) = (
            self.looks / LOOKS_PER_SECOND,
            self.silent_looks / LOOKS_PER_SECOND,
        );
        if silence / scale >= MAX_SILENCE {
            let cause = match allocated >> 20 {
                megabytes @ 32.. => {
                    format!("an endless loop, which has taken {megabytes} MB of memory")
                }
                _ => "an endless loop or a regular expression that backtracks".into(),
            };
            return Err(failure(
                format!("{name} was stuck for the time limit of {silence} s, perhaps in {cause}"),
                hint,
            ));
        }
        if seconds / scale >= MAX_RUN_TIME {
            return Err(failure(
                format!(
                    "{name} ran for the time limit of {seconds} s: it is endless, or too heavy"
                ),
                hint,
            ));
        }
        let is_due = self.looks % (10 * LOOKS_PER_SECOND) == FIRST_SIGN_OF_LIFE * LOOKS_PER_SECOND;
        if is_due && scale > 1 && !screen::is_open() {
            output::note(&format!(
                "{name} is still running after {seconds} s; Ctrl-C stops it"
            ));
        }
        Ok(())
    }
}

fn out_of_memory(name: &str) -> anyhow::Error {
    let message = format!(
        "{name} ran out of memory; the limit is {} MB",
        memory::MAX_BYTES >> 20
    );
    failure(
        message,
        "look for an array, object or string that grows without end",
    )
}

fn give_up(error: &anyhow::Error) -> ! {
    screen::restore();
    std::process::exit(failure::report(error) as i32)
}

/// Rust aborts when a stack overflows, which Boa's can on data nested beyond all reason.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a signal handler")]
fn exit_on_abort() {
    use signal_hook::low_level;
    use std::io::Write;

    const MESSAGE: &[u8] =
        b"error: the program's code or data is nested too deeply\nhint: flatten it\n";
    let report = || {
        let _ = std::io::stderr().write_all(MESSAGE);
        low_level::exit(Exit::Failed as i32)
    };
    // SAFETY: the handler allocates nothing, stderr's lock is re-entrant, and it never returns.
    let _ = unsafe { low_level::register(signal_hook::consts::SIGABRT, report) };
}

#[cfg(not(unix))]
fn exit_on_abort() {}
