//! Checks the time and memory of every run in this process, fifty times a second.

use super::{end, memory, system, worker};
use crate::{output, sign_of_life};
use engine::containment::{self, Pulse};
use engine::overrun::{Cause, Limits};
use std::collections::HashMap;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(20);

/// A run that is stuck with this many megabytes is said to be taking memory.
const SUSPECT_MEGABYTES: usize = 32;

pub fn run() -> ! {
    let mut usages: HashMap<u64, Usage> = HashMap::new();
    let mut before = Duration::ZERO;
    loop {
        std::thread::sleep(TICK);
        // Only time on a processor counts, so a busy machine cannot make a run overrun.
        let worked = system::processor_time().map(|now| now - std::mem::replace(&mut before, now));
        let pulses = containment::pulses();
        usages.retain(|number, _| pulses.iter().any(|pulse| pulse.number == *number));
        for pulse in &pulses {
            let usage = usages.entry(pulse.number).or_insert_with(Usage::from_now);
            if let Some(cause) = usage.add(pulse, worked.unwrap_or(TICK).min(TICK), pulses.len()) {
                end(&output::harmless(&pulse.program), cause, pulse.limits);
            }
        }
        sign_of_life::tick(!pulses.is_empty() || worked.is_some_and(|time| time > TICK / 10));
    }
}

/// What one run has taken so far.
#[derive(Default)]
struct Usage {
    bytes_at_start: usize,
    time: Duration,
    beats: u64,
    time_of_last_beat: Duration,
    /// How many times a log has been told that it is still going.
    reports: u64,
}

impl Usage {
    fn from_now() -> Self {
        Self {
            bytes_at_start: memory::in_use(),
            ..Self::default()
        }
    }

    /// Memory is counted for the whole process, so each of `runs` side by side answers for a share.
    fn add(&mut self, pulse: &Pulse, time: Duration, runs: usize) -> Option<Cause> {
        self.time += time;
        let beats = pulse.beats();
        if std::mem::replace(&mut self.beats, beats) != beats {
            self.time_of_last_beat = self.time;
        }
        let (limits, seconds) = (
            worker::limits().unwrap_or(pulse.limits),
            self.time.as_secs(),
        );
        let has_raised_budget = limits.seconds > Limits::USUAL.seconds;
        if has_raised_budget && seconds >= 2 + 10 * self.reports && !sign_of_life::is_visible() {
            self.reports += 1;
            output::note(&format!(
                "{} is still running after {seconds} s",
                pulse.program
            ));
        }
        let megabytes = (memory::in_use().saturating_sub(self.bytes_at_start) / runs) >> 20;
        let is_stuck = (self.time - self.time_of_last_beat).as_secs() >= limits.stuck_seconds;
        match is_stuck {
            _ if megabytes > limits.megabytes => Some(Cause::Memory),
            true if megabytes >= SUSPECT_MEGABYTES => Some(Cause::StuckAllocating),
            true => Some(Cause::Stuck),
            false => (seconds >= limits.seconds).then_some(Cause::Time),
        }
    }
}
