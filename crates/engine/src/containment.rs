//! The step budget cannot stop a single step, such as a regular expression that
//! backtracks, and it does not count memory. Only ending a process deals with those. That is
//! up to the binary, and this is what it needs from the engine.
//!
//! To outlive such a program in one run, set [`Options::containment`] and expect
//! [`crate::Stop::Overrun`]. For other work on the engine, such as judging a learner's code, write a
//! [`Job`], add it to `JOBS` in the binary's `containment/worker.rs`, and [`contain`] it:
//!
//! ```
//! use looplings_engine::containment::{Job, contain};
//! use looplings_engine::{Options, Program, run};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct CountLines(Program);
//!
//! impl Job for CountLines {
//!     type Output = usize;
//!
//!     fn work(self) -> usize {
//!         run(&self.0, &Options::default()).lines.len()
//!     }
//! }
//!
//! match contain(CountLines(Program::parse("solution.js", "console.log('a')")?)) {
//!     Ok(lines) => assert_eq!(lines, 1),
//!     Err(overrun) => panic!("your code {overrun}"),
//! }
//! # Ok::<(), looplings_engine::ProgramError>(())
//! ```

use crate::{DEFAULT_MAX_STEPS, Detail, Options, Program, Run};
use model::overrun::{Limits, Overrun};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::any::type_name;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

/// Where a run takes place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Containment {
    /// In this process, which an overrun ends. That is quickest, and right for our own
    /// programs and for a command that has nothing left to do if its program fails.
    #[default]
    InPlace,
    /// In a worker process. An overrun ends only the run, with [`crate::Stop::Overrun`].
    Worker,
}

/// Work that can be sent to a worker process.
pub trait Job: Serialize + DeserializeOwned + Send {
    type Output: Serialize + DeserializeOwned + Send;

    fn work(self) -> Self::Output;
}

/// How to reach a worker process. Each function gives `None` if there is none to be had.
pub struct Workers {
    /// Makes a run with no trace.
    pub run: fn(&Program, &Options) -> Option<Run>,
    pub job: fn(Request) -> Option<Result<String, Overrun>>,
}

/// A [`Job`] on its way to a worker.
#[derive(Serialize, Deserialize)]
pub struct Request {
    job_type: String,
    json: String,
    /// For each run of the job, in place of the run's own.
    pub limits: Limits,
}

impl Request {
    pub fn new<J: Job>(job: &J, limits: Limits) -> Option<Self> {
        let (job_type, json) = (type_name::<J>().into(), serde_json::to_string(job).ok()?);
        Some(Self {
            job_type,
            json,
            limits,
        })
    }

    /// Does the job if it is a `J`, and gives its output as JSON.
    pub fn serve<J: Job>(&self) -> Option<String> {
        let json = (self.job_type == type_name::<J>()).then_some(&self.json)?;
        serde_json::to_string(&serde_json::from_str::<J>(json).ok()?.work()).ok()
    }
}

static WORKERS: OnceLock<Workers> = OnceLock::new();
static LINE: AtomicU32 = AtomicU32::new(0);
static PULSES: Mutex<Vec<Weak<Pulse>>> = Mutex::new(Vec::new());

/// Until this is called, as in tests and in WebAssembly, everything is done in place.
pub fn use_workers(workers: Workers) {
    WORKERS.get_or_init(|| workers);
}

/// Does `job` in a worker process. Each of its runs is held to [`Limits::STRICT`] for as long
/// as the run's context exists, so it must not keep one idle.
pub fn contain<J: Job>(job: J) -> Result<J::Output, Overrun> {
    let ask = |workers: &Workers| {
        let reply = (workers.job)(Request::new(&job, Limits::STRICT)?)?;
        reply
            .map(|json| serde_json::from_str(&json).ok())
            .transpose()
    };
    let reply = WORKERS.get().and_then(ask);
    reply.unwrap_or_else(|| Ok(crate::on_engine_thread(|| job.work())))
}

/// The line that is running, if a job on one thread is keeping track of that.
pub fn running_line() -> Option<u32> {
    Some(LINE.load(Ordering::Relaxed)).filter(|&line| line > 0)
}

pub(crate) fn set_running_line(line: u32) {
    LINE.store(line, Ordering::Relaxed);
}

/// A run with no trace. `None` if it is to take place here.
pub(crate) fn run_in_worker(program: &Program, options: &Options) -> Option<Run> {
    let worker = WORKERS.get()?.run;
    if options.containment == Containment::InPlace {
        return None;
    }
    let plain = Options {
        detail: Detail::Plain,
        ..options.clone()
    };
    worker(program, &plain)
}

impl Options {
    /// The time and memory that a run may take. Time grows with a raised step budget.
    pub fn limits(&self) -> Limits {
        let limits = match self.containment {
            // A program may hang under many false rules, and none is worth a long wait.
            Containment::Worker if !self.rules.is_empty() => Limits::STRICT,
            _ => Limits::USUAL,
        };
        let scale = self.max_steps.div_ceil(DEFAULT_MAX_STEPS).max(1);
        Limits {
            stuck_seconds: limits.stuck_seconds * scale,
            seconds: limits.seconds * scale,
            ..limits
        }
    }
}

/// A run in progress, as another thread sees it.
#[derive(Debug)]
pub struct Pulse {
    /// No two runs have the same number.
    pub number: u64,
    pub program: String,
    pub limits: Limits,
    beats: AtomicU64,
}

impl Pulse {
    /// How often the run has called a function or the host. It stands still in a bare loop.
    pub fn beats(&self) -> u64 {
        self.beats.load(Ordering::Relaxed)
    }

    pub(crate) fn start(program: &Program, options: &Options) -> Arc<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let pulse = Arc::new(Self {
            number: RUNS.fetch_add(1, Ordering::Relaxed),
            program: program.name.clone(),
            limits: options.limits(),
            beats: AtomicU64::new(0),
        });
        let mut pulses = PULSES.lock().unwrap_or_else(PoisonError::into_inner);
        pulses.retain(|pulse| pulse.strong_count() > 0);
        pulses.push(Arc::downgrade(&pulse));
        pulse
    }

    pub(crate) fn beat(&self) {
        // Only the run's own thread writes, so this needs no locked instruction.
        self.beats.store(self.beats() + 1, Ordering::Relaxed);
    }
}

/// The runs in progress in this process.
pub fn pulses() -> Vec<Arc<Pulse>> {
    let pulses = PULSES.lock().unwrap_or_else(PoisonError::into_inner);
    pulses.iter().filter_map(Weak::upgrade).collect()
}
