//! Stops a program that the step budget cannot stop, by ending the process that runs it.
//!
//! The command runs on the pool while the main thread is its `watchdog`. A run that the
//! command has to outlive goes to a `worker` process, which has a watchdog of its own.

#[cfg(target_os = "linux")]
mod huge_code;
#[cfg(target_os = "linux")]
mod linux;
mod memory;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other_systems.rs")]
mod system;
pub mod watchdog;
pub mod worker;

use crate::failure::{self, Exit, failure};
use crate::{full_screen, sign_of_life};
use engine::overrun::{Cause, Limits, Overrun};
use engine::pool;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};

/// The address space that a process with one thread needs, with all that a run may allocate.
const MIN_ADDRESS_SPACE: usize = 1 << 30;

/// Starts `command`, whose result ends the process. The caller must go on to [`watchdog::run`].
pub fn start(command: impl FnOnce() -> anyhow::Result<Exit> + Send + 'static) {
    system::prepare();
    #[cfg(target_os = "linux")]
    linux::spare_memory();
    if let Some(bytes) = system::address_space() {
        // A further thread needs its stack, and about as much again for its heap.
        pool::limit_threads(1 + bytes.saturating_sub(MIN_ADDRESS_SPACE) / (2 * pool::STACK_BYTES));
    }
    let started = pool::spawn(|| {
        let bug = || {
            failure(
                "Looplings has a bug",
                "please report it, with the lines above",
            )
        };
        let result = panic::catch_unwind(AssertUnwindSafe(command));
        exit(result.unwrap_or_else(|_| Err(bug())))
    });
    if let Err(error) = started {
        exit(Err(failure(
            format!("the system has no room for a thread to run programs on: {error}"),
            "allow this process 1 GB of memory (`ulimit -v`) and a few threads (`ulimit -u`)",
        )));
    }
}

fn exit(result: anyhow::Result<Exit>) -> ! {
    let _quiet = sign_of_life::pause();
    let code = result.unwrap_or_else(|error| failure::report(&error));
    let _ = io::stdout().flush();
    // An ordinary exit would first free this thread's JavaScript heap, object by object.
    system::exit_at_once(code as i32)
}

/// Ends the process. It allocates nothing, so the allocator and a signal handler can call it.
fn end(program: &str, cause: Cause, limits: Limits) -> ! {
    if worker::limits().is_some() {
        worker::tell_line();
        system::exit_at_once(worker::exit_code(cause));
    }
    let _quiet = sign_of_life::pause();
    full_screen::restore();
    let (overrun, hint) = (
        Overrun {
            cause,
            limits,
            line: None,
        },
        cause.hint(),
    );
    let _ = writeln!(io::stderr(), "error: {program} {overrun}\nhint: {hint}");
    system::exit_at_once(Exit::Failed as i32)
}
