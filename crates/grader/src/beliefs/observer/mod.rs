//! Watches a true run for the signs that a belief could change it. The scripts beside this
//! do the watching, and note each sign by the word given here. They must change nothing, not
//! even by one microtask.

use engine::Program;
use engine::rules::{Callee, Rules, Sign, Site};

/// `then` is called on a promise that has settled.
pub const THEN_ON_SETTLED: Sign = Sign::Noted("then on settled");
/// One promise gets two handlers.
pub const SECOND_HANDLER: Sign = Sign::Noted("second handler");
/// A handler asks for a job, and its own promise is waited for.
pub const HANDLER_STARTS_WORK: Sign = Sign::Noted("handler starts work");
/// A handler is given a value and returns none, and its own promise is waited for.
pub const HANDLER_DROPS_VALUE: Sign = Sign::Noted("handler drops value");
/// A handler is given a rejection, and its own promise is waited for.
pub const CHAIN_RECOVERS: Sign = Sign::Noted("chain recovers");
/// There is a skipped link, a `finally`, a combinator or an awaited thenable.
pub const HIDDEN_STEP: Sign = Sign::Noted("hidden step");
/// A combinator is given a function, or a list that cannot be looked into.
pub const LISTS_FUNCTION: Sign = Sign::Noted("lists function");
/// A combinator settles while one of its inputs is pending.
pub const LEAVES_LOSERS: Sign = Sign::Noted("leaves losers");
/// An executor's `resolve` or `reject` is called for the second time.
pub const SETTLES_TWICE: Sign = Sign::Noted("settles twice");
/// The program's own code settles a promise that has handlers.
pub const SETTLING_QUEUES_HANDLERS: Sign = Sign::Noted("settling queues handlers");
/// An executor throws, or an async function does before its first pause.
pub const THROWS_AT_ONCE: Sign = Sign::Noted("throws at once");
/// `await` is given a plain value or a settled promise.
pub const AWAITS_READY: Sign = Sign::Noted("awaits ready");
/// `await` is given a promise.
pub const AWAITS_PROMISE: Sign = Sign::Noted("awaits promise");
/// A timer has a delay that a host may adjust.
pub const ODD_DELAY: Sign = Sign::Noted("odd delay");
/// A request is answered with a status of 400 or more.
pub const ERROR_STATUS: Sign = Sign::Noted("error status");

/// Each observer, after the words of which a program must have one to need it. Compiling them
/// all would take longer than the run that they watch.
const OBSERVERS: [(&[&str], Rules); 5] = [
    (
        &["then", "catch", "finally", "async", "await", "Promise"],
        Rules {
            prelude: Some(include_str!("handlers.js")),
            rewrites: &[Site::AwaitOperand.becomes("$$rule.seeAwait(…)")],
            ..Rules::TRUE
        },
    ),
    (
        &["new Promise"],
        Rules {
            prelude: Some(include_str!("executors.js")),
            rewrites: &[Site::Executor.becomes("$$rule.seeExecutor(…)")],
            ..Rules::TRUE
        },
    ),
    (
        &[
            "async",
            "finally",
            "allSettled",
            "withResolvers",
            "abort",
            "fetch",
        ],
        Rules {
            prelude: Some(include_str!("calls.js")),
            rewrites: &[
                Site::Call(Callee::Async).becomes("$$rule.seeAsyncCall(…)"),
                Site::Call(Callee::Named(&["finally", "allSettled"]))
                    .becomes("$$rule.seeHiddenStep(…)"),
                Site::Call(Callee::Named(&["withResolvers", "abort"]))
                    .becomes("$$rule.seeSettler(…)"),
                Site::Argument(0, &["fetch"]).becomes("$$rule.seeRequest(…)"),
            ],
            ..Rules::TRUE
        },
    ),
    (
        &[".all", ".any", ".race"],
        Rules {
            prelude: Some(include_str!("combinators.js")),
            rewrites: &[
                Site::Call(Callee::Named(&["all", "any", "race"])).becomes("$$rule.seeCombined(…)"),
                Site::Argument(0, &["all", "allSettled", "any", "race"])
                    .becomes("$$rule.seeInputs(…)"),
            ],
            ..Rules::TRUE
        },
    ),
    (
        &["setTimeout", "setInterval"],
        Rules {
            prelude: Some(include_str!("timers.js")),
            ..Rules::TRUE
        },
    ),
];

/// The rules that watch `program`, all at once.
pub fn observers(program: &Program) -> Vec<Rules> {
    let is_needed = |(words, _): &(&[&str], Rules)| words.iter().any(|word| program.mentions(word));
    let needed = OBSERVERS.into_iter().filter(is_needed);
    // A run with no rules at all would ask no policy for its view.
    needed
        .map(|(_, rules)| rules)
        .chain([Rules::TRUE])
        .collect()
}
