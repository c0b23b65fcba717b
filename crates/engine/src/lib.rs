//! Runs real JavaScript on the Looplings event loop.
//!
//! Boa runs the language; `event-loop` decides what runs next. A run is a pure
//! function of a [`Program`] and its [`Options`], so any run can be replayed.
//! All of `model` is exported here too, so a caller needs only this crate.
//!
//! ```
//! use looplings_engine::{Options, Program, run};
//!
//! let program = Program::parse("demo.js", "setTimeout(() => console.log('b')); console.log('a');")?;
//! assert_eq!(run(&program, &Options::default()).texts(), ["a", "b"]);
//! # Ok::<(), looplings_engine::ProgramError>(())
//! ```
//!
//! | Module | Job |
//! | --- | --- |
//! | [`source`] | the probes and corrections that are inserted into the code |
//! | `runtime` | Boa bound to the loop: jobs, time, errors, modules, tracing |
//! | `env` | the interface through which a host API reaches the run |
//! | `api` | one file per host API, in Rust here or in JavaScript under `js/` |
//! | `wording` | V8's words for the errors that Boa raises |
//! | [`containment`] | outliving a program that hangs or eats memory |
//! | [`search`] | replaying a program over its races |
//! | [`timings`] | replaying a program over the ranges in its `network` |
//! | [`rehearsal`] | running a solution to a challenge through its schedules |
//! | [`rules`] | running a program under a false rule |

mod api;
mod assume;
pub mod call_guard;
mod compiled;
pub mod containment;
mod env;
mod files;
mod natives;
pub mod recording;
pub mod rehearsal;
pub mod rules;
mod run;
mod runtime;
pub mod search;
pub mod source;
pub mod timings;
mod wording;

pub use assume::with_assumptions;
pub use containment::Containment;
pub use model::*;
pub use run::{DEFAULT_MAX_STEPS, Expectation, Options, retrace, run, traced_run, usual_run};
pub use runtime::{MAX_SKEWED, MAX_STALL, SLOW_MACHINE, is_catching_panics, prepare_first_run};
