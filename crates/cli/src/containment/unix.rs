//! What containment asks of Linux and macOS.
#![expect(unsafe_code, reason = "calls into the C library")]

use engine::overrun::{Cause, Limits};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{mem, ptr};

pub use signal_hook::low_level::exit as exit_at_once;

/// Call it before any other thread starts.
pub fn prepare() {
    let report = || super::end("the program", cause_of_abort(), Limits::USUAL);
    // SAFETY: the handler allocates nothing, waits for no lock that this thread can hold, and never returns.
    let _ = unsafe { signal_hook::low_level::register(libc::SIGABRT, report) };
}

/// Rust handles a stack overflow on a spare stack, and aborts from there.
fn cause_of_abort() -> Cause {
    // SAFETY: all zeros is a `stack_t`, and with no new stack given the call only fills it in.
    let spare_stack = unsafe {
        let mut stack: libc::stack_t = mem::zeroed();
        libc::sigaltstack(ptr::null(), &mut stack);
        stack
    };
    match spare_stack.ss_flags & libc::SS_ONSTACK {
        0 => Cause::Crash,
        _ => Cause::Nesting,
    }
}

/// In bytes, as `ulimit -v` or `ulimit -d` has it.
pub fn address_space() -> Option<usize> {
    let limits = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit {
            rlim_cur: libc::RLIM_INFINITY,
            rlim_max: libc::RLIM_INFINITY,
        };
        // SAFETY: the pointer is to a whole `rlimit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur
    });
    limits.into_iter().min()?.try_into().ok()
}

/// How much processor time this process has had.
pub fn processor_time() -> Option<Duration> {
    // SAFETY: all zeros is a `timespec`, and the pointer is to a whole one.
    let (status, time) = unsafe {
        let mut time: libc::timespec = mem::zeroed();
        (
            libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time),
            time,
        )
    };
    (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Ctrl-C is for the command to handle. A worker that died of it would pass for a crash.
pub fn shield_from_interrupts(worker: &mut Command) {
    worker.process_group(0);
}
