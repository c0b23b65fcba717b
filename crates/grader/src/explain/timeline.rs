//! A trace, indexed to say where any job was at any moment. A moment is an event's index.

use super::outline::{Outline, PartKind, Piece, fill, fixed_length};
use model::trace::{CodeEvent, Event, EventKind, FrameId, Job, JobKind, LoopEvent, Rank, Trace};
use model::words::JobNames;
use model::{JobId, Phase, Program, Queue, Race, Run};
use oxc_span::Span;
use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

pub(super) struct Timeline<'a> {
    pub program: &'a Program,
    pub outline: &'a Outline<'a>,
    pub run: &'a Run,
    pub trace: &'a Trace,
    /// The moment at which each line was printed.
    pub prints: Vec<usize>,
    /// The moment at which each call began.
    pub entries: HashMap<FrameId, usize>,
    lives: Vec<Life>,
    pub names: JobNames<'a>,
}

/// The moments in one job's life.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Life {
    /// When the host began to wait for it, and until when.
    pub started: Option<(usize, Duration)>,
    pub queued: Option<(usize, Queue)>,
    /// Its priority, if it is a task.
    pub rank: Option<Rank>,
    /// Whether it had to wait for one of Node's four threads.
    pub found_pool_full: bool,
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
pub(super) fn is_microtask_or_tick(queue: Queue) -> bool {
    matches!(queue, Queue::Microtask | Queue::NextTick)
}

impl<'a> Timeline<'a> {
    pub fn new(program: &'a Program, outline: &'a Outline, run: &'a Run) -> Option<Self> {
        let trace = run.trace.as_ref()?;
        let mut lives = vec![Life::default(); trace.jobs.len()];
        let (mut prints, mut entries) = (Vec::new(), HashMap::new());
        for (moment, event) in trace.events.iter().enumerate() {
            if let Some(CodeEvent::Entered { frame, .. }) = event.code() {
                entries.insert(*frame, moment);
            }
            let mut update = |job: JobId, change: &dyn Fn(&mut Life)| {
                lives.get_mut(job.0 as usize).map(change);
            };
            match event.kind {
                EventKind::Printed(_) => prints.push(moment),
                EventKind::Loop(LoopEvent::Started { job, due }) => {
                    update(job, &|life| life.started = Some((moment, due)));
                }
                EventKind::Loop(LoopEvent::Queued {
                    job, queue, rank, ..
                }) => {
                    update(job, &|life| {
                        (life.queued, life.rank) = (Some((moment, queue)), rank)
                    });
                }
                EventKind::Loop(LoopEvent::PoolWasFull { job }) => {
                    update(job, &|life| life.found_pool_full = true);
                }
                EventKind::Loop(LoopEvent::Taken { job, .. }) | EventKind::Began(job) => {
                    update(job, &|life| life.turn = life.turn.or(Some(moment)));
                }
                EventKind::Loop(LoopEvent::Cancelled { job }) | EventKind::Ended(job) => {
                    update(job, &|life| life.over = Some(moment));
                }
                _ => {}
            }
        }
        Some(Self {
            program,
            run,
            trace,
            outline,
            lives,
            prints,
            entries,
            names: JobNames::new(trace),
        })
    }

    /// The moment at which a line was printed, unless the trace was cut off before it.
    pub fn print(&self, index: usize) -> Option<usize> {
        self.prints.get(index).copied()
    }

    /// The job that prints the line at `index`.
    pub fn printer(&self, index: usize) -> Option<JobId> {
        self.event(self.print(index)?).during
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

    pub fn line(&self, moment: usize) -> Option<u32> {
        self.event(moment).line
    }

    pub fn event(&self, moment: usize) -> &'a Event {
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

    /// `id`, then the job that asked for it, and so on back to one that the script asked for.
    pub fn askers(&self, id: JobId) -> impl Iterator<Item = JobId> {
        let asker = |&id: &JobId| Some(self.job(id)?.asked_by).filter(|&asker| asker < id);
        std::iter::successors(Some(id), asker).take_while(|&id| id != JobId::SCRIPT)
    }

    /// `id`, then the job that queued it, and so on back to the script.
    pub fn causes(&self, id: JobId) -> impl Iterator<Item = JobId> {
        std::iter::successors(Some(id), |&id| {
            self.parent(id).filter(|_| id != JobId::SCRIPT)
        })
    }

    /// The latest task to have been picked by the time that `id` ran.
    pub fn task_of(&self, id: JobId) -> Option<JobId> {
        self.task_at(self.life(id).turn?)
    }

    /// The line of the `await` after which the job carries on, if it is that kind.
    pub fn await_line(&self, id: JobId) -> Option<u32> {
        self.job(id).filter(|job| job.kind == JobKind::Await)?.line
    }

    /// The latest task to have been picked by `moment`.
    pub fn task_at(&self, moment: usize) -> Option<JobId> {
        let mut earlier = self.trace.events[..moment].iter().rev();
        earlier.find_map(|event| match event.kind {
            EventKind::Loop(LoopEvent::Taken { job, queue }) if !is_microtask_or_tick(queue) => {
                Some(job)
            }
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

    /// Whether it is an interval's second beat, or a later one.
    pub fn is_repeat(&self, id: JobId) -> bool {
        self.beat_before(id).is_some()
    }

    pub fn beat_before(&self, id: JobId) -> Option<JobId> {
        let job = self
            .job(id)
            .filter(|job| matches!(job.kind, JobKind::Interval { .. }))?;
        let is_same = |other: &Job| (&other.kind, other.line) == (&job.kind, job.line);
        let index = self.trace.jobs[..id.0 as usize].iter().rposition(is_same)?;
        Some(JobId(index as u64))
    }

    /// Whether it is a callback of `then`, `catch` or `finally`.
    pub fn is_link(&self, id: JobId) -> bool {
        matches!(self.kind(id), Some(JobKind::Reaction { .. }))
    }

    pub fn is_response(&self, id: JobId) -> bool {
        self.is_host_task(id, "response")
    }

    pub fn is_frame(&self, id: JobId) -> bool {
        self.is_host_task(id, "animation frame")
    }

    pub fn is_closing(&self, id: JobId) -> bool {
        self.is_host_task(id, "closing")
    }

    pub fn is_idle_callback(&self, id: JobId) -> bool {
        self.is_host_task(id, "idle")
    }

    /// Whether it is a task of the host's own, with a label that has this `start`.
    pub fn is_host_task(&self, id: JobId, start: &str) -> bool {
        matches!(self.kind(id), Some(JobKind::Host { label }) if label.starts_with(start))
    }

    /// Whether it was ready as soon as it was asked for.
    pub fn needed_no_wait(&self, id: JobId) -> bool {
        (self.life(id).started).is_none_or(|(moment, due)| due <= self.event(moment).time)
    }

    /// Whether a promise's callback was queued some time after it was attached.
    pub fn waited(&self, id: JobId) -> bool {
        let queued = self.life(id).born().zip(self.job(id));
        queued.is_some_and(|(moment, job)| {
            moment > job.asked_at + 1 || self.parent(id) != Some(job.asked_by)
        })
    }

    /// Whether the loop takes a job from a queue at `moment`.
    pub fn is_pick(&self, moment: usize) -> bool {
        matches!(
            self.event(moment).kind,
            EventKind::Loop(LoopEvent::Taken { .. })
        )
    }

    /// What `wanted` holds just before `moment`, from its front.
    pub fn queue(&self, wanted: Queue, moment: usize) -> Vec<JobId> {
        let (mut jobs, mut queued) = (VecDeque::new(), HashSet::new());
        for event in &self.trace.events[..moment] {
            match event.kind {
                EventKind::Loop(LoopEvent::Queued {
                    job,
                    queue,
                    ahead_of,
                    ..
                }) if queue == wanted => {
                    // A task whose priority changes is queued anew.
                    if !queued.insert(job) {
                        jobs.retain(|&other| other != job);
                    }
                    jobs.insert(jobs.len().saturating_sub(ahead_of), job);
                }
                EventKind::Loop(LoopEvent::Taken { job, queue }) if queue == wanted => {
                    let position = jobs.iter().position(|&other| other == job);
                    position.and_then(|position| jobs.remove(position));
                }
                _ => {}
            }
        }
        jobs.retain(|&job| self.life(job).over.is_none_or(|over| over >= moment));
        jobs.into()
    }

    /// The jobs that the host is waiting for at `moment`, the soonest first.
    pub fn in_the_host(&self, moment: usize) -> Vec<JobId> {
        let due = |id| match self.whereabouts(id, moment) {
            Whereabouts::Waiting { due } => Some((due, id)),
            _ => None,
        };
        let mut jobs = Vec::from_iter((0..self.lives.len() as u64).map(JobId).filter_map(due));
        jobs.sort_unstable();
        jobs.into_iter().map(|(_, id)| id).collect()
    }

    /// The indexes of the lines that the call of `console.log` at `print` prints.
    pub fn prints_from(&self, print: Span, pieces: &[Piece]) -> impl Iterator<Item = usize> {
        (0..self.prints.len()).filter(move |&index| {
            self.outline.covers(print, self.line(self.prints[index]))
                && (fill(pieces, &self.run.lines[index].text).is_some()
                    || self.source_of(index).is_none())
        })
    }

    /// The call of `console.log` that prints the line at `index`.
    pub fn source_of(&self, index: usize) -> Option<(Span, &'a [Piece])> {
        let parts = self.outline.on_line(self.line(self.print(index)?));
        let sources = parts.filter_map(|part| match &part.kind {
            PartKind::Print(pieces) => {
                fill(pieces, &self.run.lines[index].text).map(|_| (part.span, &pieces[..]))
            }
            _ => None,
        });
        sources.max_by_key(|(_, pieces)| fixed_length(pieces))
    }
}
