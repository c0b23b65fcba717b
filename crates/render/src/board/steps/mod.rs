//! Turns a trace into steps: moves the cards, and says what happened.
//!
//! Events that are one thing to a person make one step. A task that is taken, begins and
//! calls its function is "the event loop takes `printHello`".

mod frames;
mod host;
mod jobs;
mod memory;
mod promises;

use super::panel::AreaCards;
use super::{Area, Key, Step, StepKind};
use model::trace::{CodeEvent, Event, EventKind, FrameId, LoopEvent, Trace};
use model::words::{JobNames, capitalised, code, milliseconds, the_host};
use model::{Host, JobId, Phase, Race, Run};
use std::collections::HashMap;
use std::time::Duration;

pub(super) fn build(host: Host, run: &Run) -> Vec<Step> {
    let untraced = Trace::default();
    let trace = run.trace.as_ref().unwrap_or(&untraced);
    let mut builder = StepBuilder {
        host,
        run,
        trace,
        names: JobNames::new(trace),
        events: &trace.events,
        steps: Vec::new(),
        areas: Default::default(),
        leaving: Vec::new(),
        opening: None,
        time: Duration::ZERO,
        line: None,
        phase: None,
        printed: 0,
        stack: Vec::new(),
        frames: HashMap::new(),
        promises: vec![promises::Promise::default(); trace.promises.len()],
        jobs: jobs::Jobs::new(trace),
        waits: HashMap::new(),
        idle_turns: 0,
    };
    while let Some(event) = builder.advance() {
        builder.on_event(event);
    }
    builder.end();
    builder.steps
}

struct StepBuilder<'a> {
    host: Host,
    run: &'a Run,
    trace: &'a Trace,
    names: JobNames<'a>,
    /// The events that have not been made into steps yet.
    events: &'a [Event],
    steps: Vec<Step>,
    areas: [AreaCards; Area::ALL.len()],
    /// Cards that go once the next step has shown them.
    leaving: Vec<(Area, Key)>,
    /// How the next sentence begins, and what kind of step that makes it.
    opening: Option<(StepKind, String)>,
    time: Duration,
    line: Option<u32>,
    phase: Option<Phase>,
    printed: usize,
    stack: Vec<FrameId>,
    /// The frames on the stack, the paused ones, and the script's.
    frames: HashMap<FrameId, frames::Frame<'a>>,
    promises: Vec<promises::Promise<'a>>,
    jobs: jobs::Jobs,
    /// When each thing that the host waits for is due.
    waits: HashMap<JobId, Duration>,
    /// Turns of a loop that had nothing to show.
    idle_turns: u64,
}

impl<'a> StepBuilder<'a> {
    fn on_event(&mut self, event: &'a Event) {
        match &event.kind {
            EventKind::Code(code) => self.on_code_event(code),
            EventKind::Loop(event) => self.on_loop_event(*event),
            EventKind::Began(job) => self.began(*job),
            EventKind::Ended(job) => self.ended(*job),
            EventKind::Printed(index) => self.print(*index),
        }
    }

    fn on_code_event(&mut self, event: &'a CodeEvent) {
        match event {
            CodeEvent::Entered {
                frame,
                name,
                kind,
                called_from,
                arguments,
                variables,
            } => {
                self.entered(*frame, name, *kind, *called_from, arguments, variables);
            }
            CodeEvent::Resumed { frame, result } => self.resumed(*frame, result.as_ref()),
            CodeEvent::Left { frame, ending } => self.left(*frame, ending),
            CodeEvent::Closed { frame } => self.closed(*frame),
            CodeEvent::Written { variable, how } => self.written(variable, *how),
            CodeEvent::Dropped { frame, keys } => self.dropped(*frame, keys),
            CodeEvent::Turn { number, variables } => self.turn(*number, variables),
            CodeEvent::Folded {
                turns,
                calls,
                variables,
            } => self.folded(*turns, *calls, variables),
            CodeEvent::Thrown { value } => self.thrown(value),
            CodeEvent::Caught { variables } => self.caught(variables),
            CodeEvent::Promised { promise, settled } => self.promised(*promise, *settled),
            CodeEvent::Attached {
                promise,
                method,
                callback,
            } => self.attached(*promise, method, callback),
            CodeEvent::Settled { promise } => self.settled(*promise),
        }
    }

    fn on_loop_event(&mut self, event: LoopEvent) {
        match event {
            LoopEvent::Started { job, due } => self.started(job, due),
            LoopEvent::Queued {
                job,
                queue,
                ahead_of,
                rank,
            } => self.queued(job, queue.into(), ahead_of, rank),
            LoopEvent::PoolWasFull { job } => self.pool_was_full(job),
            LoopEvent::Taken { job, queue } => self.taken(job, queue.into()),
            LoopEvent::Arrived { job } => self.arrived(job),
            LoopEvent::Cancelled { job } => self.cancelled(job),
            LoopEvent::PhaseBegan { phase } => self.phase = Some(phase),
            LoopEvent::Chose { choice } => {
                if let Race::Tasks { usual, rival } = self.run.choices[choice].race {
                    self.jobs.race = Some((usual, rival));
                }
            }
            LoopEvent::Slept { .. } => {}
        }
    }

    fn print(&mut self, index: usize) {
        self.printed = index + 1;
        let text = &self.run.lines[index].text;
        let shown = match text.trim() {
            "" => "an empty line".into(),
            _ => code(text),
        };
        let sentence = if self.run.uncaught.binary_search(&index).is_ok() {
            let what = if text.starts_with("Uncaught (in promise)") {
                "Nothing has handled the rejection"
            } else {
                "Nothing catches the error"
            };
            format!("{what}, so {} prints {shown}.", the_host(self.host))
        } else {
            match self.host_call() {
                Some(call) => format!("{call} prints {shown}."),
                None => format!("The console shows {shown}."),
            }
        };
        self.step(StepKind::Print, sentence);
    }

    fn end(&mut self) {
        self.line = None;
        let mut waiting = Area::ALL
            .into_iter()
            .filter(|area| area.is_queue() || matches!(area, Area::Waiting | Area::Stack));
        let sentence = match &self.run.stop {
            Some(stop) => format!("The trace stops here: {stop}."),
            None if self.trace.truncated => {
                "The trace stops here, at its greatest length. The program itself goes on.".into()
            }
            None if waiting.any(|area| !self.area(area).cards().is_empty()) => {
                "The process exits. Whatever is still waiting never runs.".into()
            }
            None => "The call stack and the queues are empty, and nothing is left to wait for. \
                     The program is over."
                .into(),
        };
        self.step(StepKind::End, sentence);
    }

    /// Makes a step of the board as it is now.
    fn step(&mut self, kind: StepKind, sentence: String) {
        let (kind, sentence) = match self.opening.take() {
            Some((opening_kind, opening)) if kind == StepKind::Code => {
                (opening_kind, format!("{opening} {sentence}"))
            }
            Some((_, opening)) => (kind, format!("{opening} {sentence}")),
            None => (kind, sentence),
        };
        let panels = Area::ALL.map(|area| self.area(area).snapshot(area));
        self.steps.push(Step {
            kind,
            sentence: sentence.trim_end().into(),
            time_ms: self.time.as_millis() as u64,
            line: self.line,
            phase: self.phase,
            printed: self.printed,
            panels,
        });
        for (area, key) in std::mem::take(&mut self.leaving) {
            self.area(area).remove(key);
        }
    }

    fn advance(&mut self) -> Option<&'a Event> {
        let event = self.events.split_off_first()?;
        (self.time, self.line) = (event.time, event.line);
        Some(event)
    }

    /// Takes the next event into the present step, if `wanted` has a use for it.
    fn merge_next<T>(&mut self, wanted: impl FnOnce(&'a EventKind) -> Option<T>) -> Option<T> {
        let result = wanted(&self.events.first()?.kind)?;
        self.events.split_off_first();
        Some(result)
    }

    fn next_code(&self) -> Option<&'a CodeEvent> {
        as_code(&self.events.first()?.kind)
    }

    /// Whether what comes next is another turn of the loop on this line, shown or folded.
    fn loop_goes_on(&self) -> bool {
        let is_drop =
            |event: &&Event| matches!(as_code(&event.kind), Some(CodeEvent::Dropped { .. }));
        self.events
            .iter()
            .find(|event| !is_drop(event))
            .is_some_and(|next| {
                let is_turn = matches!(
                    as_code(&next.kind),
                    Some(CodeEvent::Turn { .. } | CodeEvent::Folded { .. })
                );
                is_turn && next.line == self.line
            })
    }

    /// Whether the next event is the host's, such as a timer that falls due during a loop.
    fn loop_is_interrupted(&self) -> bool {
        let is_due = |next: &Event| {
            matches!(
                next.kind,
                EventKind::Loop(LoopEvent::Queued { .. } | LoopEvent::Arrived { .. })
            )
        };
        self.events.first().is_some_and(is_due)
    }

    fn area(&mut self, area: Area) -> &mut AreaCards {
        &mut self.areas[area as usize]
    }
}

fn as_code(kind: &EventKind) -> Option<&CodeEvent> {
    match kind {
        EventKind::Code(event) => Some(event),
        _ => None,
    }
}

/// "a", "a and b", "a, b and c", "a, b, c and 4 more".
fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] if items.len() <= 4 => format!("{} and {last}", first.join(", ")),
        _ => format!(
            "{} and {} more",
            items[..3].join(", "),
            grouped(items.len() as u64 - 3)
        ),
    }
}

/// With commas between thousands.
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
