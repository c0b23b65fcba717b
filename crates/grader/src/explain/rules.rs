//! The rule by which the event loop chose one job before another.

use super::timeline::{Timeline, Whereabouts, is_microtask_or_tick};
use model::trace::JobKind;
use model::words::{capitalised, code, milliseconds, on_line, phase_name, queue_name};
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
            choice.in_line()
        }
        (Some(Queue::NextTick), Whereabouts::Queued(Queue::Microtask)) => {
            format!(
                "But the tick queue holds {name}, and Node empties that queue before the microtask queue."
            )
        }
        (Some(Queue::Microtask), Whereabouts::Queued(Queue::NextTick)) => choice.before_tick(),
        (Some(own), _) if is_microtask_or_tick(own) => format!(
            "But the {} holds {name}. That queue is emptied{} before the next task starts.",
            queue_name(own, timeline.program.host),
            if timeline
                .parent(first)
                .and_then(|parent| timeline.life(parent).queue())
                == Some(own)
            {
                ", new arrivals included,"
            } else {
                ""
            }
        ),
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
    fn in_line(&self) -> String {
        let Self { timeline, name, .. } = self;
        let queued_by = timeline.parent(self.other);
        let why = match timeline.job(self.other) {
            Some(job) if job.kind == JobKind::Await && Some(job.asked_by) == queued_by => {
                format!(
                    "The `await`{} sent its function to the back of the queue.",
                    on_line(job.line)
                )
            }
            Some(job)
                if matches!(job.kind, JobKind::Reaction { .. } | JobKind::Await)
                    && timeline.waited(self.other) =>
            {
                match queued_by.filter(|&parent| parent != JobId::SCRIPT) {
                    Some(parent) => format!("The one for your line joined at the back only when its promise got its result, from {}.", timeline.name_beside(parent, self.other)),
                    None => "The one for your line was attached to a pending promise, so it joined only when that got its result.".into(),
                }
            }
            _ if queued_by != timeline.parent(self.first) => {
                "Whatever is queued later joins at the back.".into()
            }
            _ => "They run in the order in which they were queued.".into(),
        };
        // An `await` is traced only once its function has left the stack, and its line with it.
        let line_of = |id| match timeline.job(id)? {
            job if job.kind == JobKind::Await => job.line.filter(|_| !timeline.waited(id)),
            _ => timeline.line(timeline.life(id).born()?),
        };
        let lines = line_of(self.first).zip(line_of(self.other));
        let lines = lines
            .filter(|(first, other)| first != other && queued_by == timeline.parent(self.first));
        let lines = lines.map(|(first, other)| {
            format!(": line {first} queued that before line {other} queued the one for your line")
        });
        format!(
            "But {name} is ahead of it{}. {why}",
            lines.unwrap_or_default()
        )
    }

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
                "The order is `user-blocking`, then `user-visible` along with timers and messages, then `background`."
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
        if let Some(rule) = self.odd_delay() {
            rule
        } else if self.is_indirect && timeline.is_repeat(self.first) {
            "An interval does not wait for work that its callback has started.".into()
        } else if self.is_indirect {
            "Waiting for a promise holds nothing else up.".into()
        } else if timeline.is_repeat(self.other) {
            "Each beat of an interval is a separate task, and others can run in between.".into()
        } else if timeline.program.host == Host::Browser && due > set_at + delay + MILLISECOND / 2 {
            "A browser makes a timer that is deep in a chain of timers wait at least 4 ms.".into()
        } else if set_at > MILLISECOND {
            format!(
                "A delay counts from when its timer is set: here {} from {}.",
                milliseconds(delay),
                milliseconds(set_at)
            )
        } else if timeline.delay(self.first).is_some() && self.other < self.first {
            "Timers run in the order in which they are due, not the order in which they were set."
                .into()
        } else {
            String::new()
        }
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
        let job = self.timeline.job(self.first)?;
        let delay = self
            .timeline
            .delay(self.first)
            .filter(|&delay| delay <= MILLISECOND)?;
        let written = self.written_delay(self.first)?;
        (!matches!(written, "0" | "1") && !written.chars().all(char::is_lowercase)).then(|| {
            format!(
                "The delay {}{} counts as {}, as does any that is negative or cannot be read as a number. So can one of more than about 25 days, which overflows.",
                code(written),
                on_line(job.line),
                milliseconds(delay)
            )
        })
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

    fn phases(&self) -> String {
        let phase = self.timeline.phase_at(self.moment).unwrap_or(Phase::Timers);
        let rule = match self.timeline.life(self.other).queue() {
            Some(Queue::Io) => "A file operation takes a turn of the loop for each of its steps.",
            Some(Queue::Immediate) => {
                "The phases go timers, poll, check, and an immediate waits for the next check phase to begin."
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

/// Says so if `first` resumes an `await setTimeout(…)`, which looks like a wait and is none.
pub(super) fn awaits_a_timer_id(timeline: &Timeline, first: JobId) -> Option<String> {
    let job = timeline
        .job(first)
        .filter(|job| job.kind == JobKind::Await)?;
    let mut parts = timeline.outline.on_line(job.line);
    parts.any(|part| timeline.outline.text(part.span).starts_with("await setTimeout(")).then(|| {
        format!("The `await`{} does not wait for the timer: `setTimeout` returns an id, not a promise.", on_line(job.line))
    }).filter(|_| !timeline.program.code.contains("timers/promises"))
}

/// Says so if `first` owes its place to the whiteboard's way with responses.
pub(super) fn whiteboard_response(timeline: &Timeline, first: JobId) -> Option<String> {
    let is_whiteboard = timeline.program.host == Host::Whiteboard;
    (is_whiteboard && timeline.is_response(timeline.parent(first)?))
        .then(|| "On the whiteboard, a response fulfils its promise the moment it arrives.".into())
}

/// The microtasks that appear nowhere in the source, if any held the line up.
pub(super) fn extra_steps(timeline: &Timeline, chain: &[JobId], first: JobId) -> Option<String> {
    let blocker = *chain.last()?;
    // They are worth counting only against another microtask.
    if [first, blocker]
        .iter()
        .any(|&job| timeline.life(job).queue() != Some(Queue::Microtask))
    {
        return None;
    }
    let mut involved = chain.iter().copied().chain(timeline.parent(blocker));
    involved.find_map(|id| {
        let job = timeline.job(id)?;
        let mut askers = std::iter::successors(Some(job), |job| timeline.job(job.asked_by)).take(3);
        Some(match job.kind {
            JobKind::Adopt | JobKind::Adopted if askers.any(|job| job.taken_by() == Some("finally")) => {
                "`finally` takes two microtasks more than `then` does.".into()
            }
            JobKind::Adopt if !timeline.trace.jobs.iter().any(|it| it.kind == JobKind::Adopted && it.asked_by == id) => {
                "It takes an extra microtask to call the `then` method of an object that is not a promise.".into()
            }
            JobKind::Adopt | JobKind::Adopted => {
                "A promise that is returned, or passed to `resolve`, has to be adopted. That takes two extra microtasks: one to subscribe to it, and one to deliver its result.".into()
            }
            JobKind::PassOn => "A link with no callback for the result still takes a microtask to pass it on.".into(),
            JobKind::Combinator { method } => {
                format!("`Promise.{method}` takes a microtask to hear from each of its promises, even one that is ready.")
            }
            _ => return None,
        })
    })
}
