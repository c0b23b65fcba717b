//! The step budget cannot stop a single step, such as a regular expression that
//! backtracks, and it does not count memory. Only the owner of the process can deal with
//! those, and this is what it needs from the engine.

use crate::{Options, Program, Stop};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

/// Tries a program somewhere safe, and says why it must not be run here, if it must not.
pub type Screen = fn(&Program, &Options) -> Option<Stop>;

static SCREEN: OnceLock<Screen> = OnceLock::new();
static PULSES: Mutex<Vec<Weak<Pulse>>> = Mutex::new(Vec::new());

/// A run in progress, as another thread sees it.
#[derive(Debug)]
pub struct Pulse {
    /// No two runs have the same number.
    pub number: u64,
    pub program: String,
    pub max_steps: u64,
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
            max_steps: options.max_steps,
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

/// The runs in progress, on every thread.
pub fn pulses() -> Vec<Arc<Pulse>> {
    let pulses = PULSES.lock().unwrap_or_else(PoisonError::into_inner);
    pulses.iter().filter_map(Weak::upgrade).collect()
}

/// Has every later [`crate::usual_run`] of this process ask `screen` first.
pub fn screen_with(screen: Screen) {
    SCREEN.get_or_init(|| screen);
}

pub(crate) fn screen(program: &Program, options: &Options) -> Option<Stop> {
    SCREEN.get()?(program, options)
}
