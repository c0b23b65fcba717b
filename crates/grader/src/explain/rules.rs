//! The rule by which the event loop chose one job before another.

use super::timeline::{Timeline, Whereabouts, is_microtask_or_tick};
use super::{microtasks, sentences};
use model::words::{capitalised, code, milliseconds, on_line, phase_name};
use model::{Browser, Host, JobId, Phase, Queue};
use std::time::Duration;

const MILLISECOND: Duration = Duration::from_millis(1);

/// The loop chose `first` at `moment`, although it already held the last job of `chain`.
pub(super) fn why_chosen(
    timeline: &Timeline,
    first: JobId,
    chain: &[JobId],
    moment: usize,
) -> String {
    let other = chain[chain.len() - 1];
    let name = timeline.name_beside(first, other);
    let choice = Choice {
        timeline,
        first,
        other,
        moment,
        name,
        is_indirect: chain
            .iter()
            .any(|&job| timeline.whereabouts(job, moment) == Whereabouts::Pending),
    };
    let name = &choice.name;
    match (
        timeline.life(first).queue(),
        timeline.whereabouts(other, moment),
    ) {
        (Some(own), Whereabouts::Queued(queue)) if is_microtask_or_tick(own) && own == queue => {
            microtasks::in_line(timeline, first, other)
        }
        (Some(Queue::NextTick), Whereabouts::Queued(Queue::Microtask)) => {
            format!(
                "But the tick queue holds {name}, and Node empties that queue before the microtask queue."
            )
        }
        (Some(Queue::Microtask), Whereabouts::Queued(Queue::NextTick)) => choice.before_tick(),
        (Some(own), _) if is_microtask_or_tick(own) => {
            microtasks::before_task(timeline, first, own, name)
        }
        _ if timeline.raced(first, other) => format!(
            "That could run before or after {name}, but either way another line is printed before yours."
        ),
        (Some(own), whereabouts) => choice.between_tasks(own, whereabouts),
        (None, _) => format!("{} comes sooner.", capitalised(name)),
    }
}

struct Choice<'a> {
    timeline: &'a Timeline<'a>,
    first: JobId,
    other: JobId,
    moment: usize,
    /// Whether `other` only settles a promise that the expected line is waiting for.
    is_indirect: bool,
    /// What to call `first`.
    name: String,
}

impl Choice<'_> {
    fn before_tick(&self) -> String {
        let from_script = self.timeline.parent(self.other) == Some(JobId::SCRIPT);
        let why = match self.timeline.program.module && from_script {
            true => "Node runs an ES module from inside a microtask",
            false => "Node has already begun on the microtask queue",
        };
        format!(
            "But {why}, so it runs every microtask before it looks at ticks, {} included.",
            self.name
        )
    }

    fn between_tasks(&self, own: Queue, whereabouts: Whereabouts) -> String {
        let Self { timeline, name, .. } = self;
        let is_queued = matches!(whereabouts, Whereabouts::Queued(_));
        let has_no_real_wait = timeline
            .delay(self.other)
            .is_some_and(|delay| delay <= MILLISECOND);
        let is_node = timeline.program.host == Host::Node;
        let (first, other) = (timeline.life(self.first), timeline.life(self.other));
        if other.found_pool_full && !first.found_pool_full {
            return format!(
                "But Node's thread pool has four threads, and each had work already. That job cannot begin until one is free, so {name} comes sooner."
            );
        }
        if let Some((rank, other_rank)) = first.rank.zip(other.rank).filter(|_| is_queued)
            && rank < other_rank
        {
            let rule = if rank.0 == other_rank.0 {
                "Code that gives way with `scheduler.yield` comes back ahead of the tasks that have its priority, timers included."
            } else {
                "The order is `user-blocking`, then the default `user-visible` along with timers and messages, then `background`."
            };
            return format!("But {name} is more urgent. {rule}");
        }
        if is_node
            && timeline.life(self.other).queue() != Some(own)
            && (is_queued || has_no_real_wait)
        {
            return self.phases();
        }
        if !is_queued && !self.are_due_together() {
            let when = match self
                .due(self.first)
                .filter(|_| !timeline.needed_no_wait(self.first))
            {
                Some(due) if timeline.is_response(self.first) => {
                    format!("arrives sooner, at {}", milliseconds(due))
                }
                Some(due) => format!("is due sooner, at {}", milliseconds(due)),
                None => "is ready sooner".into(),
            };
            return format!("{} {when}. {}", capitalised(name), self.timer_rule())
                .trim_end()
                .into();
        }
        let queue = timeline.queue(own, self.moment);
        let position = |job| queue.iter().position(|&it| it == job);
        if !is_queued || position(self.first) < position(self.other) {
            return format!("But {name} is ahead of it{}", self.why_ahead());
        }
        format!("But {name} goes first. {}", self.why_out_of_turn(own))
    }

    /// Whether both are delayed timers, due closer together than the clock can show.
    fn are_due_together(&self) -> bool {
        let is_delayed = |job| self.timeline.delay(job) > Some(MILLISECOND);
        let dues = self.due(self.first).zip(self.due(self.other));
        is_delayed(self.first)
            && is_delayed(self.other)
            && dues.is_some_and(|(first, other)| other < first + MILLISECOND / 2)
    }

    /// The end of a sentence that says that `first` is ahead in the same queue.
    fn why_ahead(&self) -> String {
        let Self {
            timeline,
            first,
            other,
            ..
        } = *self;
        let joined = |job| timeline.life(job).queued.map(|(moment, _)| moment);
        let is_delayed = |job| timeline.delay(job).is_some_and(|delay| !delay.is_zero());
        if timeline.program.host == Host::Browser
            && joined(first) > joined(other)
            && !is_delayed(first)
        {
            return ". It needed no wait, so it went straight into the queue. Chromium looks at its timers only between tasks, so one that fell due while code was running joins behind it.".into();
        }
        let delays = timeline.delay(first).zip(timeline.delay(other));
        let is_later_beat = |job| timeline.is_repeat(job);
        let is_firefox = timeline.run.browser() == Some(Browser::Firefox);
        match self.due(first).zip(self.due(other)) {
            Some((sooner, later)) if sooner + MILLISECOND < later && (is_delayed(first) || is_delayed(other) || delays.is_none()) => format!(
                ": it was ready at {}, and the other only at {}. {}",
                milliseconds(sooner), milliseconds(later), self.timer_rule()
            ).trim_end().into(),
            _ if delays.is_none() => ", because it was queued first.".into(),
            _ if is_later_beat(other) && (is_firefox || timeline.program.host == Host::Node) => {
                let host = if is_firefox { "Firefox" } else { "Node" };
                format!(". They are due at about the same time, but {host} sets each beat of an interval only after the one before has run, so the interval comes second.")
            }
            _ if timeline.program.host == Host::Browser && (is_later_beat(first) || is_later_beat(other)) => {
                ". They are due at the same time, and Chromium counts every beat of an interval from the call of `setInterval`. So the timer that was set first wins.".into()
            }
            _ if timeline.program.host == Host::Node && (self.written_delay(first), self.written_delay(other)) == (Some("1"), Some("0")) => {
                ". Node turns a delay of 0 into 1 ms, so both wait the same, and the one that was set first wins.".into()
            }
            _ if first < other => format!(". Of two timers that are due together, the one that was set first runs first. {}", self.odd_delay().or_else(|| self.set_late()).unwrap_or_default()).trim_end().into(),
            _ => ", because it was due a moment sooner.".into(),
        }
    }

    /// Why `first` was taken from behind `other`.
    fn why_out_of_turn(&self, queue: Queue) -> &'static str {
        let is = |job, start: &str| self.timeline.is_host_task(job, start);
        match (self.timeline.program.host, queue) {
            (Host::Node, Queue::Callback) => {
                "Node keeps one list of timers for each delay, and runs all that are due in one list before it starts on the next."
            }
            (Host::Node, _) => {
                "A file operation takes a turn of the loop for each of its steps, and that one is finished sooner."
            }
            _ if is(self.first, "click") || is(self.first, "press") => {
                "A browser deals with the user's input before other tasks."
            }
            _ if self.timeline.is_idle_callback(self.other) => {
                "An idle callback runs only when no other task is ready."
            }
            _ if self.timeline.is_frame(self.first) => {
                "A browser lets a frame go ahead of other tasks after a click, or when it has waited long."
            }
            _ if self
                .timeline
                .delay(self.other)
                .is_some_and(|delay| !delay.is_zero())
                && self.timeline.needed_no_wait(self.first) =>
            {
                "After three delayed timers in a row, Chromium lets a task that needed no wait go next."
            }
            _ => "A browser keeps a queue for each kind of task, and may choose between them.",
        }
    }

    /// What a learner may have missed about when the two are due.
    fn timer_rule(&self) -> String {
        let timeline = self.timeline;
        let Some(((set, due), delay)) = timeline
            .life(self.other)
            .started
            .zip(timeline.delay(self.other))
        else {
            let are_responses = [self.first, self.other]
                .iter()
                .all(|&job| timeline.is_response(job));
            return if are_responses {
                "Responses are dealt with as they arrive, whichever was requested first."
            } else {
                ""
            }
            .into();
        };
        let set_at = timeline.event(set).time;
        let printed = timeline.prints.iter().find(|&&print| print > self.moment);
        let is_due_meanwhile = printed
            .is_some_and(|&print| timeline.event(print).time > due + MILLISECOND)
            && timeline.event(self.moment).time < due;
        let asker = timeline.job(self.other).map(|job| job.asked_by);
        let after_await = asker
            .and_then(|id| timeline.await_line(id))
            .filter(|_| set_at > MILLISECOND);
        let counts_from_setting = format!(
            "A delay counts from when its timer is set: here {} from {}.",
            milliseconds(delay),
            milliseconds(set_at)
        );
        if let Some(rule) = self.odd_delay() {
            rule
        } else if is_due_meanwhile {
            format!(
                "From then on the thread is busy until after {}, and a timer cannot interrupt running code.",
                milliseconds(due)
            )
        } else if timeline.is_response(self.first)
            && self.due(self.first).is_some_and(|it| it < set_at)
        {
            format!(
                "The host carries on with a request while code is busy, so the response is there before the timer is even set, at {}.",
                milliseconds(set_at)
            )
        } else if let Some(line) = after_await.filter(|&line| timeline.outline.awaits_on(line) > 1)
        {
            format!(
                "Each `await` on line {line} is over before the code after it starts, so the later timer is set only at {}.",
                milliseconds(set_at)
            )
        } else if after_await.is_some() {
            counts_from_setting
        } else if let Some(line) = self.line_that_calls_both() {
            format!(
                "Line {line} makes both calls without waiting, so both timers count from {}.",
                milliseconds(set_at)
            )
        } else if self.is_indirect && timeline.is_repeat(self.first) {
            "An interval does not wait for work that its callback has started.".into()
        } else if self.is_indirect {
            "Waiting for a promise holds nothing else up.".into()
        } else if self.has_missed_a_beat() {
            "The beats that fall due while code is busy are not made up afterwards: one call stands for them all.".into()
        } else if timeline.is_repeat(self.other) {
            "Each beat of an interval is a separate task, and others can run in between.".into()
        } else if timeline.program.host == Host::Browser && due > set_at + delay + MILLISECOND / 2 {
            "A browser makes a timer that is deep in a chain of timers wait at least 4 ms.".into()
        } else if set_at > MILLISECOND {
            counts_from_setting
        } else if timeline.delay(self.first).is_some() && self.other < self.first {
            "Timers run in the order in which they are due, not the order in which they were set."
                .into()
        } else {
            String::new()
        }
    }

    /// Whether the beat before `other` ran so late that a further one was due by then.
    fn has_missed_a_beat(&self) -> bool {
        let timeline = self.timeline;
        let lateness = timeline.beat_before(self.other).and_then(|beat| {
            timeline
                .event(timeline.life(beat).turn?)
                .time
                .checked_sub(self.due(beat)?)
        });
        lateness.is_some_and(|late| Some(late) >= timeline.delay(self.other) && late > MILLISECOND)
    }

    /// The line that calls a function twice, as in `[load(1), load(2)]`, and so sets both timers.
    fn line_that_calls_both(&self) -> Option<u32> {
        let timeline = self.timeline;
        let (first, other) = timeline.job(self.first).zip(timeline.job(self.other))?;
        timeline
            .delay(self.first)
            .filter(|_| first.asked_by == other.asked_by)?;
        let mut calls = timeline
            .stack(first.asked_at)
            .into_iter()
            .zip(timeline.stack(other.asked_at));
        let (one, another) = calls.find(|(one, another)| one.id != another.id)?;
        let written = timeline.outline.calls(one.name, one.called_from).count();
        one.called_from
            .filter(|&line| written > 1 && Some(line) == another.called_from)
    }

    /// The source can show a timer above one that is set before it.
    fn set_late(&self) -> Option<String> {
        let (first, other) = (
            self.timeline.job(self.first)?,
            self.timeline.job(self.other)?,
        );
        (first.asked_by != other.asked_by && other.asked_by != self.first).then(|| {
            format!(
                "The timer{} is set only when {} runs.",
                on_line(other.line),
                self.timeline.name(other.asked_by)
            )
        })
    }

    /// A delay such as `Infinity` or `"soon"`, which the host takes for none.
    fn odd_delay(&self) -> Option<String> {
        let (first, fault) = self.odd_delay_of(self.first)?;
        let counted = milliseconds(self.timeline.delay(self.first)?);
        let other = self.odd_delay_of(self.other).filter(|it| it.0 != first);
        Some(sentences([
            Some(format!(
                "The delay {first} {fault}, so it counts as {counted}."
            )),
            other.map(|(other, its_fault)| match its_fault == fault {
                true => format!("The same goes for {other}."),
                false => format!("So does {other}, which {its_fault}."),
            }),
        ]))
    }

    /// The delay as it is written, with its line, and what is wrong with it.
    fn odd_delay_of(&self, timer: JobId) -> Option<(String, &'static str)> {
        let job = self.timeline.job(timer)?;
        self.timeline
            .delay(timer)
            .filter(|&delay| delay <= MILLISECOND)?;
        let written = self.written_delay(timer)?;
        let call = self.timeline.stack(job.asked_at).pop();
        let given = call.and_then(|call| call.arguments.get(1)?.unquoted().parse::<f64>().ok());
        let fault = match given {
            Some(0.0..=1.0) => return None,
            Some(..0.0) => "is negative",
            Some(1.0..) => "is more than a timer can hold, which is about 25 days",
            _ if written.chars().all(char::is_lowercase) => return None,
            _ => "cannot be read as a number",
        };
        Some((code(written) + &on_line(job.line), fault))
    }

    /// A timer's delay as it stands in the code, before the host has adjusted it.
    fn written_delay(&self, timer: JobId) -> Option<&str> {
        let (job, outline) = (self.timeline.job(timer)?, self.timeline.outline);
        let (_, arguments) = outline.calls(job.taken_by()?, job.line).next()?;
        Some(outline.text(*arguments.get(1)?))
    }

    fn due(&self, job: JobId) -> Option<Duration> {
        Some(self.timeline.life(job).started?.1)
    }

    fn phase_of_asking(&self, job: JobId) -> Option<Phase> {
        self.timeline.phase_at(self.timeline.job(job)?.asked_at)
    }

    fn was_due_before_the_loop(&self) -> bool {
        let timeline = self.timeline;
        let start = timeline
            .life(JobId::SCRIPT)
            .over
            .map(|end| timeline.event(end).time);
        timeline.delay(self.first).is_some()
            && self.due(self.first).is_some_and(|due| Some(due) < start)
    }

    fn phases(&self) -> String {
        let phase = self.timeline.phase_at(self.moment).unwrap_or(Phase::Timers);
        let rule = match self.timeline.life(self.other).queue() {
            _ if self.timeline.is_closing(self.other) => {
                "The phases go timers, poll, check, close, and a `close` listener waits for the last of those."
            }
            Some(Queue::Io) => "A file operation takes a turn of the loop for each of its steps.",
            Some(Queue::Immediate) if self.was_due_before_the_loop() => {
                "The script took longer than the timer's delay, so it is already due when the loop begins with that phase."
            }
            Some(Queue::Immediate) => {
                "The phases go timers, poll, check, and an immediate waits for the next check phase to begin."
            }
            _ if phase == Phase::Check && self.phase_of_asking(self.other) == Some(Phase::Poll) => {
                "The timer was set in the poll phase. Check comes straight after that, and timers only in the next round."
            }
            _ => {
                "The phases go timers, poll, check, and a timer waits for the next timers phase, even if it is due."
            }
        };
        format!(
            "But Node has come to its {} phase, which runs {}. {rule}",
            phase_name(phase),
            self.name
        )
    }
}
