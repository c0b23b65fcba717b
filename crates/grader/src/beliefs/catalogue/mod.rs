//! The beliefs, one to a file. To add one, write its file and name it below.

use super::{Belief, Refutation};
use engine::Host;
use engine::rules::{Kind, Policy, Rewrite, Rules, Site, Waiting};

const EVERY_HOST: &[Host] = &[Host::Whiteboard, Host::Browser, Host::Node];

// A program that holds none of the words in a list cannot have what the list is named for.
const TIMERS: &[&str] = &["setTimeout", "setInterval"];
const TICKS: &[&str] = &["nextTick"];
const HANDLERS: &[&str] = &["then", ".catch", ".finally"];
/// All of the next list but its last word, `nextTick`.
const MICROTASKS: &[&str] = SMALL_JOBS.split_last().unwrap().1;
const SMALL_JOBS: &[&str] = &[
    "then",
    ".catch",
    ".finally",
    "await",
    "queueMicrotask",
    "MutationObserver",
    "nextTick",
];
const TASKS: &[&str] = &[
    "setTimeout",
    "setInterval",
    "setImmediate",
    "fetch",
    "XMLHttpRequest",
    "postMessage",
    "addEventListener",
    "click",
    "fs",
];
const BUSY_CODE: &[&str] = &["while", "for", "XMLHttpRequest"];

macro_rules! catalogue {
    ($($file:ident,)*) => {
        $(mod $file;)*

        /// Every belief, from the most common to the least. That order is a judgement
        /// from public questions and bug reports, not a measurement.
        pub static BELIEFS: &[Belief] = &[$($file::BELIEF,)*];
    };
}

catalogue! {
    timer_zero_runs_now,
    one_queue,
    callbacks_keep_their_own_variable,
    executor_is_async,
    await_blocks_everything,
    async_function_starts_later,
    then_runs_now_if_settled,
    chain_runs_to_completion,
    timer_is_a_sleep,
    await_skips_if_ready,
    timers_in_creation_order,
    timer_interrupts_running_code,
    resolve_runs_handlers_now,
    microtasks_wait_for_all_timers,
    returned_promise_costs_nothing,
    await_takes_three_ticks,
    fetch_is_a_microtask,
    tasks_before_microtasks,
    new_microtasks_wait_a_turn,
    one_microtask_per_turn,
    dispatch_is_queued,
    promises_before_next_tick,
    next_tick_is_next_turn,
    next_tick_cuts_in,
}
