//! What a [`Runtime`] offers to the host APIs.

use super::{Runtime, modules};
use crate::env::{Clock, Job, Request, Scheduler, Services, States, Steps};
use crate::timings::Delay;
use crate::trace::JobKind;
use crate::{Program, Run, Stop};
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use event_loop::{JobId, NextRound, Priority, Source};
use std::cell::RefMut;
use std::ops::RangeInclusive;
use std::time::Duration;

impl Services for Runtime {
    fn program(&self) -> &Program {
        &self.program
    }

    fn run(&self) -> RefMut<'_, Run> {
        self.run.borrow_mut()
    }

    fn states(&self) -> &States {
        &self.states
    }

    fn variation(&self) -> u32 {
        self.options.variation
    }

    fn draws(&self) -> Option<&[f64]> {
        self.options.draws.as_deref()
    }

    fn assumed_body(&self) -> &str {
        &self.options.assumed_body
    }

    fn pick_delay(&self, url: &str, range: RangeInclusive<u32>) -> u32 {
        let number = self.ranged_requests.replace(self.ranged_requests.get() + 1);
        let after = *self.options.delays.get(number).unwrap_or(range.start());
        if let Some(logbook) = &self.options.logbook {
            let url = url.into();
            logbook.request(Delay { url, after }, range, &self.event_loop.schedule());
        }
        after
    }

    fn print(&self, text: &str, context: &Context) -> JsResult<()> {
        self.print(text, context)
    }

    fn write(&self, text: &str, context: &Context) -> JsResult<()> {
        self.write(text, context)
    }

    fn stop(&self, stop: Stop) -> JsError {
        self.stop(stop)
    }

    fn halt(&self) -> JsError {
        self.halt()
    }

    fn check_running(&self) -> JsResult<()> {
        self.check_running()
    }

    fn instrument_built(&self, code: &str) -> JsResult<String> {
        self.instrument_built(code)
    }

    fn require_in(&self, path: &str, context: &Context) -> JsObject {
        modules::require_in(path, context)
    }
}

impl Clock for Runtime {
    fn enter_host(&self, context: &mut Context) -> JsResult<()> {
        self.enter_host(context)
    }

    fn charge(&self, steps: u64) {
        self.charge(steps)
    }

    fn block(&self, time: Duration, context: &mut Context) {
        self.block(time, context)
    }

    fn work(&self, time: Duration, context: &mut Context) {
        self.work(time, context)
    }

    fn whiteboard_beat(&self, context: &mut Context) {
        self.whiteboard_beat(context)
    }

    fn now(&self) -> Duration {
        self.event_loop.now()
    }

    fn read_clock(&self, context: &mut Context) -> JsResult<Duration> {
        self.read_clock(context)
    }

    fn epoch(&self) -> u64 {
        self.epoch()
    }
}

impl Scheduler for Runtime {
    fn queue_task(
        &self,
        source: Source,
        delay: Duration,
        job: Job,
        label: &str,
        context: &Context,
    ) -> JobId {
        let id = self.event_loop.queue_task(source, delay, job);
        self.label_job(id, label, context);
        id
    }

    fn queue_microtask(&self, steps: Steps, label: &str, context: &Context) {
        let id = self.event_loop.queue_microtask(Job::Small(steps));
        self.label_job(id, label, context);
    }

    fn queue(&self, request: Request, job: Job) -> JobId {
        let event_loop = &self.event_loop;
        match request {
            Request::Microtask => event_loop.queue_microtask(job),
            Request::Tick => event_loop.queue_tick(job),
            Request::Immediate => event_loop.queue_task(Source::Immediate, Duration::ZERO, job),
            Request::Timer(delay) => event_loop.set_timer(delay, job),
            Request::NextRound(period) => event_loop.repeat_timer(period, job),
        }
    }

    fn describe(
        &self,
        id: JobId,
        kind: JobKind,
        callback: &JsObject,
        line: Option<u32>,
        context: &Context,
    ) {
        self.describe_at(id, || kind, Some(callback), line, context);
    }

    fn label_job(&self, id: JobId, label: &str, context: &Context) {
        let kind = || JobKind::Host {
            label: label.into(),
        };
        Runtime::describe(self, id, kind, None, context);
    }

    fn traced_line(&self, context: &Context) -> Option<u32> {
        self.traced_line(context)
    }

    fn cancel(&self, task: JobId, context: &Context) {
        self.event_loop.cancel(task);
        self.catch_up(Some(context));
    }

    fn set_priority(&self, task: JobId, priority: Priority, context: &Context) {
        self.event_loop.set_priority(task, priority);
        self.catch_up(Some(context));
    }

    fn set_keeps_alive(&self, task: JobId, keeps_alive: bool) {
        self.event_loop.set_keeps_alive(task, keeps_alive);
    }

    fn call_back(
        &self,
        callback: &JsObject,
        this: &JsValue,
        arguments: &[JsValue],
        context: &mut Context,
    ) -> Option<JsValue> {
        let result = self.in_frame(context, |context| callback.call(this, arguments, context));
        self.event_loop.clean_up(context);
        result
    }

    fn has_small_jobs(&self) -> bool {
        self.event_loop.has_small_jobs()
    }

    fn next_round(&self) -> NextRound {
        self.event_loop.next_round()
    }

    fn count_interval_round(&self) {
        self.count_interval_round()
    }

    fn steps_taken(&self, file: JobId) -> u64 {
        self.event_loop.steps_taken(file)
    }

    fn step_has_happened(&self, file: JobId) -> bool {
        self.event_loop.step_has_happened(file)
    }
}
