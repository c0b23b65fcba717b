//! Finds what a program can print when its `network` gives ranges, as in `after: [10, 300]`.
//!
//! Trying every millisecond is too slow for two requests. But a delay matters only where it
//! lets one task pass another, and it moves all that its response leads to by the same amount.
//! So at each task of a run, we ask which delays would keep the order until then and put
//! another task first. Those are bounds on differences, which are quick to solve.
//!
//! That fails where code keeps the thread busy, as every call does on the whiteboard, since
//! what is held up no longer moves with its response. There we do try every millisecond.

use crate::search::{Orders, all_orders};
use crate::{Host, Options, Program, Run, run};
use event_loop::{JobId, Schedule, Task};
use model::words::without_numbers;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The most timings that a search tries.
const MAX_TIMINGS: usize = 1000;

/// How many tasks of a run, and how many that wait at each, a search looks at.
const MAX_TASKS: usize = 1000;

/// In how many steps a range is gone through for a program that reads the clock.
const CLOCK_STEPS: u64 = 32;

/// A task that starts this much after it fell due has been held up by other code.
const HELD_UP: Duration = Duration::from_millis(2);

/// How long one request took, of those that have a range.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Delay {
    pub url: String,
    pub after: u32,
}

/// The outputs of a program, over all its timings.
pub struct Outcomes {
    pub orders: Orders,
    /// For each order, delays that cause it, in the order of the requests.
    pub timings: Vec<Vec<Delay>>,
}

/// Where a run notes what the search needs.
#[derive(Default)]
pub struct Logbook(Mutex<Log>);

#[derive(Default)]
struct Log {
    requests: Vec<Request>,
    turns: Vec<Turn>,
    is_cut_short: bool,
    was_held_up: bool,
}

struct Request {
    delay: Delay,
    range: RangeInclusive<u32>,
    response: JobId,
}

/// The start of a task.
struct Turn {
    task: Task,
    pending: Vec<Task>,
    last_id: JobId,
}

/// The shift of one timeline, less that of another, is at most so many milliseconds.
/// Timeline 0 is the script's, and each request's response starts one of its own.
type Bound = (usize, usize, i64);

/// Like [`all_orders`], but over every delay that the ranges allow.
pub fn all_outcomes(program: &Program, options: &Options) -> Outcomes {
    let mut waiting = VecDeque::from([(Vec::new(), 0)]);
    let (mut tried, mut complete, mut stop) = (Vec::new(), true, None);
    let mut tries_every_delay = program.host == Host::Whiteboard;
    while tried.len() < MAX_TIMINGS
        && stop.is_none()
        && let Some((delays, first_free)) = waiting.pop_front()
    {
        let options = Options {
            delays,
            ..options.clone()
        };
        let (run, log) = logged_run(program, &options);
        stop.clone_from(&run.stop);
        complete &= !log.is_cut_short && run.stop.is_none();
        if log.was_held_up && !tries_every_delay {
            (tries_every_delay, waiting) = (true, [(Vec::new(), 0)].into());
            tried.clear();
        } else if run.stop.is_none() {
            waiting.extend(match tries_every_delay {
                true => log.other_delays(first_free),
                false => log.other_timings(first_free),
            });
            // Whatever lies beyond the limit is never tried, and only has to be known to exist.
            waiting.truncate(MAX_TIMINGS + 1);
            tried.push((options, run, log.timing(), log.requests));
        }
    }
    let mut outcomes = Outcomes {
        orders: Orders {
            runs: Vec::new(),
            only_in: Vec::new(),
            complete: complete && waiting.is_empty(),
            stop,
        },
        timings: Vec::new(),
    };
    // An output is put down to a close race only if no timing gives it outright.
    for (_, run, timing, _) in &tried {
        outcomes.add(run, run.browser(), timing);
    }
    if let Some((_, first, _, requests)) = tried.first().filter(|_| !tries_every_delay)
        && first.read_clock
    {
        outcomes.add_what_the_clock_decides(program, options, requests);
    }
    for (options, run, timing, _) in &tried {
        let races = all_orders(program, options, run, usize::MAX);
        for (run, &only_in) in races.runs.iter().zip(&races.only_in) {
            outcomes.add(run, only_in, timing);
        }
        if !races.complete {
            outcomes.orders.complete = false;
            break;
        }
    }
    outcomes
}

fn logged_run(program: &Program, options: &Options) -> (Run, Log) {
    let logbook = Arc::new(Logbook::default());
    let logging = Options {
        logbook: Some(Arc::clone(&logbook)),
        ..options.clone()
    };
    let run = run(program, &logging);
    (run, std::mem::take(&mut logbook.open()))
}

impl Outcomes {
    /// A program that reads the clock may print `slow` for `fast` with no change of order. So the
    /// delays are also taken in steps through their ranges: each by itself, and all together.
    /// An output that differs only in its numbers is no news, since most such programs print times.
    fn add_what_the_clock_decides(
        &mut self,
        program: &Program,
        options: &Options,
        requests: &[Request],
    ) {
        let words = |run: &Run| without_numbers(&run.texts().join("\n"));
        let alone = (0..requests.len()).map(Some);
        let sweeps = std::iter::once(None).chain(alone.filter(|_| requests.len() > 1));
        let steps = sweeps.flat_map(|only| (1..=CLOCK_STEPS).map(move |step| (only, step)));
        for (only, step) in steps.take(MAX_TIMINGS) {
            let delay = |(index, Request { range, .. }): (usize, &Request)| {
                let step = if only.is_none_or(|only| only == index) {
                    step
                } else {
                    0
                };
                let width = u64::from(range.end() - range.start());
                range.start() + (width * step / CLOCK_STEPS) as u32
            };
            let options = Options {
                delays: requests.iter().enumerate().map(delay).collect(),
                ..options.clone()
            };
            let (run, log) = logged_run(program, &options);
            let printed = words(&run);
            let is_new = self.orders.runs.iter().all(|it| words(it) != printed);
            if run.stop.is_none() && is_new {
                self.add(&run, run.browser(), &log.timing());
            }
        }
    }

    fn add(&mut self, run: &Run, only_in: Option<crate::Browser>, timing: &[Delay]) {
        let orders = &mut self.orders;
        match orders.runs.iter().position(|it| it.texts() == run.texts()) {
            Some(known) => {
                orders.only_in[known] = only_in.filter(|_| orders.only_in[known] == only_in)
            }
            None => {
                orders.runs.push(run.clone());
                orders.only_in.push(only_in);
                self.timings.push(timing.to_vec());
            }
        }
    }
}

impl Logbook {
    fn open(&self) -> MutexGuard<'_, Log> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes a request whose response is about to be asked for.
    pub(crate) fn request(&self, delay: Delay, range: RangeInclusive<u32>, schedule: &Schedule) {
        let response = JobId(schedule.last_id.0 + 1);
        self.open().requests.push(Request {
            delay,
            range,
            response,
        });
    }

    /// Notes that a job begins.
    pub(crate) fn begin(&self, id: JobId, schedule: &Schedule) {
        let mut log = self.open();
        if id == JobId::SCRIPT {
            // A run may be made again, to word its errors.
            *log = Log::default();
        } else if log.turns.len() == MAX_TASKS {
            log.is_cut_short = true;
        } else if id == schedule.running.id {
            log.was_held_up |= schedule.began >= schedule.running.due + HELD_UP;
            let pending = schedule.tasks.fronts().chain(schedule.tasks.waiting());
            let pending: Vec<_> = pending.take(MAX_TASKS).collect();
            log.is_cut_short |= pending.len() == MAX_TASKS;
            log.turns.push(Turn {
                task: schedule.running,
                pending,
                last_id: schedule.last_id,
            });
        }
    }
}

impl Log {
    fn timing(&self) -> Vec<Delay> {
        self.requests.iter().map(|it| it.delay.clone()).collect()
    }

    /// Every other delay of each request from `first_free` on, with the request after that one.
    fn other_delays(&self, first_free: usize) -> Vec<(Vec<u32>, usize)> {
        let requests = self.requests.iter().enumerate().skip(first_free);
        let others = requests.flat_map(|(index, request)| {
            request.range.clone().skip(1).map(move |after| {
                let before = self.requests[..index].iter().map(|it| it.delay.after);
                (before.chain([after]).collect(), index + 1)
            })
        });
        others.take(MAX_TIMINGS + 1).collect()
    }

    /// The delays under which some turn from `first_free` on goes another way, each with the
    /// turn after that one.
    fn other_timings(&self, first_free: usize) -> Vec<(Vec<u32>, usize)> {
        let mut timelines = Vec::new();
        let mut kept: Vec<Bound> = Vec::new();
        let mut found = Vec::new();
        for (index, turn) in self.turns.iter().enumerate() {
            let timeline = |task: &Task| self.timeline(task.id, &timelines);
            let own = timeline(&turn.task);
            let mut fronts = vec![(own, turn.task)];
            for task in &turn.pending {
                if fronts.iter().all(|front| front.0 != timeline(task)) {
                    fronts.push((timeline(task), *task));
                }
            }
            let ahead = |&(first, task): &(usize, Task)| {
                let others = fronts.iter().filter(move |other| other.0 != first);
                others.map(move |(other, rival)| {
                    let gap = rival.due.as_nanos() as i128 - task.due.as_nanos() as i128;
                    let loses_a_tie = i128::from(task.id > rival.id);
                    (
                        first,
                        *other,
                        (gap - loses_a_tie).div_euclid(1_000_000) as i64,
                    )
                })
            };
            for rival in fronts[1..].iter().filter(|_| index >= first_free) {
                let bounds = kept.iter().copied().chain(ahead(rival)).collect();
                let delays = self.shortest_delays(bounds, turn.last_id, &timelines);
                found.extend(delays.map(|delays| (delays, index + 1)));
            }
            // A host may run a task ahead of one that fell due first, and that order stands.
            kept.extend(ahead(&fronts[0]).map(|(first, other, most)| (first, other, most.max(0))));
            timelines.push(own);
        }
        found
    }

    /// `timelines` has the timeline of each turn so far.
    fn timeline(&self, task: JobId, timelines: &[usize]) -> usize {
        let request = self.requests.iter().position(|it| it.response == task);
        request.map_or_else(|| self.asker(task, timelines), |index| index + 1)
    }

    /// The timeline of the turn in which `task` was asked for.
    fn asker(&self, task: JobId, timelines: &[usize]) -> usize {
        let turns = self.turns.partition_point(|turn| turn.last_id < task);
        turns.checked_sub(1).map_or(0, |turn| timelines[turn])
    }

    /// Delays within `bounds` for the requests up to `last_id`, if there are any. This is the
    /// Bellman-Ford method: each response starts far too early, and is pushed as late as it has to be.
    fn shortest_delays(
        &self,
        mut bounds: Vec<Bound>,
        last_id: JobId,
        timelines: &[usize],
    ) -> Option<Vec<u32>> {
        let made = self.requests.iter().take_while(|it| it.response <= last_id);
        let made: Vec<_> = (1..)
            .zip(made)
            .map(|(own, it)| (own, self.asker(it.response, timelines), it))
            .collect();
        for &(own, asker, request) in &made {
            let after = i64::from(request.delay.after);
            bounds.push((own, asker, i64::from(*request.range.end()) - after));
            bounds.push((asker, own, after - i64::from(*request.range.start())));
        }
        let mut shifts = vec![i64::MIN / 2; made.len() + 1];
        shifts[0] = 0;
        let is_settled = (0..=shifts.len()).any(|_| {
            let before = shifts.clone();
            for &(first, second, most) in &bounds {
                shifts[second] = shifts[second].max(shifts[first] - most);
            }
            shifts == before
        });
        let delay = |&(own, asker, request): &(usize, usize, &Request)| {
            (i64::from(request.delay.after) + shifts[own] - shifts[asker]) as u32
        };
        (is_settled && shifts[0] == 0).then(|| made.iter().map(delay).collect())
    }
}
