//! A trace, indexed to say where any job was at any moment. A moment is an event's index.

use engine::trace::{Event, EventKind, Job, JobKind, LoopEvent, Trace};
use engine::{JobId, Phase, Program, Queue, Race, Run};
use std::time::Duration;

pub(super) struct Timeline<'a> {
    pub program: &'a Program,
    pub run: &'a Run,
    trace: &'a Trace,
    lives: Vec<Life>,
    /// The moment at which each line was printed.
    prints: Vec<usize>,
}

/// The moments in one job's life.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Life {
    /// When the host began to wait for it, and until when.
    pub started: Option<(usize, Duration)>,
    pub queued: Option<(usize, Queue)>,
    /// Whether it was put in front of others in its queue.
    pub jumped: bool,
    /// When it was picked to run.
    pub turn: Option<usize>,
    /// When it ended or was cancelled.
    pub over: Option<usize>,
}

impl Life {
    /// When the loop first heard of it.
    pub fn born(&self) -> Option<usize> {
        let started = self.started.map(|(moment, _)| moment);
        started.or(self.queued.map(|(moment, _)| moment))
    }

    pub fn queue(&self) -> Option<Queue> {
        self.queued.map(|(_, queue)| queue)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Whereabouts {
    /// The code that asks for it has not run.
    NotAsked,
    /// It is attached to a promise that has not settled.
    Pending,
    Waiting {
        due: Duration,
    },
    Queued(Queue),
    Running,
    Over,
}

/// A line that the host prints of its own accord.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Report {
    Error,
    Rejection,
}

/// Whether it is one of the queues that are emptied between tasks.
pub(super) fn is_small(queue: Queue) -> bool {
    matches!(queue, Queue::Microtask | Queue::NextTick)
}

impl<'a> Timeline<'a> {
    pub fn new(program: &'a Program, run: &'a Run) -> Option<Self> {
        let trace = run.trace.as_ref()?;
        let mut lives = vec![Life::default(); trace.jobs.len()];
        let mut prints = Vec::new();
        for (moment, event) in trace.events.iter().enumerate() {
            let mut note = |job: JobId, change: &dyn Fn(&mut Life)| {
                lives.get_mut(job.0 as usize).map(change);
            };
            match event.kind {
                EventKind::Printed(_) => prints.push(moment),
                EventKind::Loop(LoopEvent::Started { job, due }) => {
                    note(job, &|life| life.started = Some((moment, due)));
                }
                EventKind::Loop(LoopEvent::Queued {
                    job,
                    queue,
                    ahead_of,
                }) => note(job, &|life| {
                    (life.queued, life.jumped) = (Some((moment, queue)), ahead_of > 0);
                }),
                EventKind::Loop(LoopEvent::Taken { job, .. }) | EventKind::Began(job) => {
                    note(job, &|life| life.turn = life.turn.or(Some(moment)));
                }
                EventKind::Loop(LoopEvent::Cancelled { job }) | EventKind::Ended(job) => {
                    note(job, &|life| life.over = Some(moment));
                }
                _ => {}
            }
        }
        Some(Self {
            program,
            run,
            trace,
            lives,
            prints,
        })
    }

    /// The moment at which a line was printed, unless the trace was cut off before it.
    pub fn print(&self, index: usize) -> Option<usize> {
        self.prints.get(index).copied()
    }

    /// What the line at `index` reports, if it is not one of the program's own.
    pub fn report(&self, index: usize) -> Option<Report> {
        let text = &self.run.lines.get(index)?.text;
        let report = match text.starts_with("Uncaught (in promise)") {
            true => Report::Rejection,
            false => Report::Error,
        };
        self.run.uncaught.contains(&index).then_some(report)
    }

    pub fn event(&self, moment: usize) -> &Event {
        &self.trace.events[moment]
    }

    pub fn job(&self, id: JobId) -> Option<&Job> {
        self.trace.jobs.get(id.0 as usize)
    }

    pub fn kind(&self, id: JobId) -> Option<&JobKind> {
        self.job(id).map(|job| &job.kind)
    }

    pub fn life(&self, id: JobId) -> Life {
        self.lives.get(id.0 as usize).copied().unwrap_or_default()
    }

    pub fn whereabouts(&self, id: JobId, moment: usize) -> Whereabouts {
        let by_now = |event: Option<usize>| event.is_some_and(|event| event <= moment);
        let life = self.life(id);
        match (life.queued, life.started) {
            _ if by_now(life.over) => Whereabouts::Over,
            _ if by_now(life.turn) => Whereabouts::Running,
            (Some((queued, queue)), _) if queued <= moment => Whereabouts::Queued(queue),
            (_, Some((started, due))) if started <= moment => Whereabouts::Waiting { due },
            (_, None) if by_now(self.job(id).map(|job| job.asked_at)) => Whereabouts::Pending,
            _ => Whereabouts::NotAsked,
        }
    }

    /// The job that was running when the loop first heard of this one.
    pub fn parent(&self, id: JobId) -> Option<JobId> {
        self.event(self.life(id).born()?).during
    }

    /// `id`, then the job that it waits for at `moment`, and so on to one that the loop holds.
    pub fn chain(&self, id: JobId, moment: usize) -> Vec<JobId> {
        let waits_for = |&id: &JobId| {
            let next = match self.whereabouts(id, moment) {
                Whereabouts::NotAsked => self.job(id)?.asked_by,
                Whereabouts::Pending => self.parent(id)?,
                _ => return None,
            };
            let began_earlier = self.life(next).turn < self.life(id).turn;
            (began_earlier && self.whereabouts(next, moment) != Whereabouts::Over).then_some(next)
        };
        std::iter::successors(Some(id), waits_for).collect()
    }

    /// The latest task to have been picked by `moment`.
    pub fn task_at(&self, moment: usize) -> Option<JobId> {
        let mut earlier = self.trace.events[..moment].iter().rev();
        earlier.find_map(|event| match event.kind {
            EventKind::Loop(LoopEvent::Taken { job, queue }) if !is_small(queue) => Some(job),
            _ => None,
        })
    }

    pub fn phase_at(&self, moment: usize) -> Option<Phase> {
        let mut earlier = self.trace.events[..moment].iter().rev();
        earlier.find_map(|event| match event.kind {
            EventKind::Loop(LoopEvent::PhaseBegan { phase }) => Some(phase),
            _ => None,
        })
    }

    /// Whether a real host could have picked either of these two.
    pub fn raced(&self, one: JobId, other: JobId) -> bool {
        self.run.choices.iter().any(|choice| {
            matches!(choice.race, Race::Tasks { usual, rival }
                if [usual, rival] == [one, other] || [usual, rival] == [other, one])
        })
    }

    /// The delay of a timer, as the program gave it.
    pub fn delay(&self, id: JobId) -> Option<Duration> {
        match self.kind(id)? {
            JobKind::Timeout { delay } | JobKind::Interval { period: delay } => Some(*delay),
            _ => None,
        }
    }

    /// A name that fits in a sentence, and that the learner can find in the source.
    pub fn name(&self, id: JobId) -> String {
        let Some(job) = self.job(id) else {
            return "another job".into();
        };
        let from = job.line.map(|line| format!(" from line {line}"));
        let from = from.unwrap_or_default();
        let function = job.function.as_ref().map(|name| format!(" `{name}`"));
        let callback = |kind: &str| {
            let function = function.as_deref().unwrap_or_default();
            format!("the {kind} callback{function}{from}")
        };
        match &job.kind {
            JobKind::Script => "the script".into(),
            JobKind::Timeout { .. } => callback("timer"),
            JobKind::Interval { .. } => callback("interval"),
            JobKind::Immediate => callback("`setImmediate`"),
            JobKind::NextTick => callback("`nextTick`"),
            JobKind::QueueMicrotask => callback("`queueMicrotask`"),
            JobKind::Reaction { method } => callback(&format!("`{method}`")),
            JobKind::Combinator { method } => format!("a step of the `Promise.{method}`{from}"),
            JobKind::Await => self.name_of_resumption(job),
            JobKind::Adopt => "a hidden microtask that starts to follow another promise".into(),
            JobKind::Adopted => "a hidden microtask that hands on another promise's result".into(),
            JobKind::PassOn => "a hidden microtask that passes a result down a chain".into(),
            JobKind::Host { label } => match job.line {
                Some(line) => format!("the {label} (line {line})"),
                None => format!("the {label}"),
            },
        }
    }

    fn name_of_resumption(&self, job: &Job) -> String {
        let code = match &job.function {
            Some(function) => format!("the rest of `{function}`"),
            None => "the code".into(),
        };
        let source = |line: u32| {
            self.program
                .code
                .lines()
                .nth((line as usize).checked_sub(1)?)
        };
        match job.line {
            Some(line) if source(line).is_some_and(|text| text.contains("await")) => {
                format!("{code} after the `await` on line {line}")
            }
            // `yield` and `return` in an async generator await without saying so.
            _ => format!("{code} after an implied `await`"),
        }
    }
}
