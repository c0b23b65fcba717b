//! How running code moves the virtual clock: by working, by blocking and by polling.

use super::polling::Polling;
use super::{Hooks, Runtime};
use crate::Playback;
use boa_engine::context::time::{Clock as BoaClock, JsInstant};
use boa_engine::{Context, JsResult};
use event_loop::Host;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;

const MILLISECOND: Duration = Duration::from_millis(1);

/// How long it takes to read the clock.
const READ_COST: Duration = Duration::from_micros(1);

/// A simple loop turn takes Boa about this many instructions, and V8 a nanosecond.
const INSTRUCTIONS_PER_NANOSECOND: u64 = 10;

/// Work is charged in whole units of this, which keeps the log short.
const WORK_UNIT_NANOS: u64 = 100_000;

/// Noon on the first of January 2027, UTC, in milliseconds since 1970.
const EPOCH: u64 = 1_798_804_800_000;

/// Up to this number, a higher [`crate::Options::variation`] has a clock that runs further ahead.
/// Beyond it, variations differ only in the date and in the time at which the clock starts.
pub const MAX_SKEWED: u32 = 3;

/// The [`crate::Options::variation`] whose clock reads as late as a real one plausibly could.
pub const SLOW_MACHINE: u32 = 1000;

/// How long a real program may be held up once, by another process or by its first output.
pub const MAX_STALL: Duration = Duration::from_millis(20);

/// How late a real loop may wake from each wait. Node and Chromium average a fifth of this.
const MAX_OVERSLEEP: Duration = MILLISECOND;

/// How many times longer a slow machine may take over computing.
const MAX_SLOWDOWN: u32 = 10;

/// See [`Playback::work`].
type WorkLog = VecDeque<(u64, Duration)>;

#[derive(Default)]
pub(super) struct Clock {
    log: RefCell<WorkLog>,
    /// Whether the log comes from an earlier run, and is being played back.
    replaying: bool,
    syncs: Cell<u64>,
    uncharged_instructions: Cell<u64>,
    polling: Polling,
    /// How far ahead of the loop's clock a varied run's readings are.
    skew: Cell<Duration>,
    reading: Cell<Duration>,
    /// How far behind the loop's clock a slow machine would have fallen.
    lag: Cell<Duration>,
    /// When the program last ran. If the clock has moved since, the loop has slept.
    last_awake: Cell<Duration>,
}

impl Clock {
    pub fn new(earlier: Option<&Playback>) -> Self {
        Self {
            replaying: earlier.is_some(),
            log: RefCell::new(earlier.map(|it| it.work.clone()).unwrap_or_default()),
            ..Self::default()
        }
    }

    pub fn take_log(&self) -> WorkLog {
        self.log.take()
    }

    fn fall_behind(&self, time: Duration) {
        self.lag.update(|lag| lag.saturating_add(time));
    }

    fn work_to_charge(&self, instructions: u64) -> Option<Duration> {
        let sync = self.syncs.replace(self.syncs.get() + 1);
        let mut log = self.log.borrow_mut();
        if self.replaying {
            return log
                .pop_front_if(|entry| entry.0 == sync)
                .map(|entry| entry.1);
        }
        let unit = WORK_UNIT_NANOS * INSTRUCTIONS_PER_NANOSECOND;
        let owed = self.uncharged_instructions.get() + instructions;
        self.uncharged_instructions.set(owed % unit);
        (owed >= unit).then(|| {
            let work = Duration::from_nanos(owed / unit * WORK_UNIT_NANOS);
            log.push_back((sync, work));
            work
        })
    }
}

impl Runtime {
    /// Starts every call from the program into the host: brings the clock up to date.
    pub fn enter_host(&self, context: &mut Context) -> JsResult<()> {
        self.stop_polling();
        self.sync(context)
    }

    /// Notes that the program has done something besides read the clock.
    pub(super) fn stop_polling(&self) {
        self.clock.polling.stop();
    }

    /// Keeps the thread busy for `time`, while timers and responses fall due.
    pub fn block(&self, time: Duration, context: &mut Context) {
        self.event_loop.pass_time(time, context);
        self.clock.last_awake.set(self.event_loop.now());
        self.allow_interruptions(time, context);
        self.catch_up(Some(context));
    }

    /// Like [`Self::block`], for computing that a slow machine would take longer over.
    pub fn work(&self, time: Duration, context: &mut Context) {
        self.event_loop.work(time, context);
        self.clock.last_awake.set(self.event_loop.now());
        self.clock
            .fall_behind(time.saturating_mul(MAX_SLOWDOWN - 1));
        self.allow_interruptions(time, context);
        self.catch_up(Some(context));
    }

    /// Ends a call of `setTimeout`, `fetch` or `console.log`, which takes 1 ms on the whiteboard.
    pub fn whiteboard_beat(&self, context: &mut Context) {
        if self.host() == Host::Whiteboard && !self.is_staged {
            self.event_loop.pass_time(MILLISECOND, context);
            self.catch_up(Some(context));
        }
    }

    /// The time since the program began, as the program sees it. Reading it takes time.
    pub fn read_clock(&self, context: &mut Context) -> JsResult<Duration> {
        let before = self.event_loop.now();
        self.sync(context)?;
        let is_first = !std::mem::replace(&mut self.run.borrow_mut().read_clock, true);
        let clock = &self.clock;
        let reads = clock.polling.reads_in_a_row();
        // The whiteboard's times are exact. Elsewhere no two real runs agree.
        let variation = if self.host() == Host::Whiteboard {
            0
        } else {
            self.options.variation
        };
        let now = self.event_loop.now();
        if variation == SLOW_MACHINE {
            clock.skew.set(clock.lag.get());
            if is_first {
                clock.fall_behind(MAX_STALL);
            }
        } else if variation > 0 && (is_first || reads < 2 || now > before) {
            // Start-up takes its own time in each real run, so one reading alone means nothing.
            let start_up = u32::from(is_first) * variation.saturating_sub(MAX_SKEWED);
            let step = Duration::from_micros(1_137) * variation.min(MAX_SKEWED);
            clock
                .skew
                .update(|skew| skew + step + MILLISECOND * start_up);
        }
        let step = if clock.polling.jumps(variation, context) {
            MILLISECOND - Duration::from_nanos((now.subsec_nanos() % 1_000_000).into())
        } else if self.is_staged {
            Duration::ZERO
        } else {
            READ_COST
        };
        self.block(step, context);
        clock.reading.set(self.event_loop.now() + clock.skew.get());
        Ok(clock.reading.get())
    }

    /// Milliseconds since 1970 at the start of the program.
    pub fn epoch(&self) -> u64 {
        // Each variation starts on another day of the week, at another hour, minute and second.
        // The slow machine keeps the usual date, so that only lengths of time change.
        EPOCH + u64::from(self.options.variation % SLOW_MACHINE) * 35_182_923_457
    }

    /// Checks the budget, and moves the clock on by the time that the latest instructions took.
    pub(super) fn sync(&self, context: &mut Context) -> JsResult<()> {
        self.check_running()?;
        self.pulse.beat();
        let now = self.event_loop.now();
        if now >= self.clock.last_awake.replace(now) + MILLISECOND / 2 {
            self.clock.fall_behind(MAX_OVERSLEEP);
        }
        let instructions = self.count_instructions(context)?;
        if !self.is_staged
            && let Some(work) = self.clock.work_to_charge(instructions)
        {
            self.work(work, context);
        }
        Ok(())
    }
}

/// Boa's clock has no context to move ours with, so `api/clock.rs` takes a reading
/// just before `Date` asks, and this repeats it.
impl BoaClock for Hooks {
    fn now(&self) -> JsInstant {
        let reading = self.runtime().clock.reading.get();
        JsInstant::new(reading.as_secs(), reading.subsec_nanos())
    }

    fn system_time_millis(&self) -> i64 {
        let runtime = self.runtime();
        let elapsed = runtime.clock.reading.get().as_millis() as u64;
        runtime.epoch().saturating_add(elapsed) as i64
    }
}
