//! A context in which a challenge's scenarios meet a solution. See [`crate::rehearsal`].

mod built_ins;
mod log;

pub(crate) use log::note_error;

use super::modules::MAIN_PATH;
use super::{Job, Realm, Runtime, catch_boa_panic};
use crate::env::Scheduler;
use crate::natives::{define, function};
use crate::rehearsal::{Fault, MAX_STEPS_PER_SCHEDULE, NoteKind, Played, Prepared};
use crate::{Detail, Options, Run, Stop, api};
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, Source};
use built_ins::BuiltIns;
use event_loop::{Engine, JobId, Task};
use log::Log;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

/// Boa's own limit cannot be set anew, so a context is retired halfway to it.
const MAX_STEPS_PER_CONTEXT: u64 = 50 * MAX_STEPS_PER_SCHEDULE;

/// Only a solution that starts operations without end can make a schedule this long.
const MAX_EVENTS: usize = 100;

/// How long a schedule goes on after its last task, so that whatever is still owed is late.
const LAST_WAIT: Duration = Duration::from_secs(60);

/// What solutions bring along from Node. No contract can tell these from the real ones.
const FROM_NODE: &str = "({
  process: { nextTick: (callback, ...args) => queueMicrotask(() => callback(...args)) },
  setImmediate: (callback, ...args) => setTimeout(callback, 0, ...args),
  clearImmediate: clearTimeout,
})";

pub(crate) struct Stage {
    pub names: Vec<String>,
    runtime: Rc<Runtime>,
    context: Context,
    log: Rc<Log>,
    /// What `js/scenario.js` returns.
    director: JsObject,
    /// Runs the solution's top level anew, and returns what it defines. In a trace, the
    /// top level runs as the script that it is, and this only looks the names up.
    solution: JsObject,
    built_ins: BuiltIns,
}

/// The schedule is over, and the log says why.
struct Over;

impl Stage {
    /// With `told`, schedules have a story. With [`Detail::Full`], one of them can be traced.
    pub fn new(prepared: &Prepared<'_>, told: Option<Detail>) -> Result<Self, Fault> {
        let detail = told.unwrap_or(Detail::Plain);
        let options = Options {
            max_steps: match detail {
                Detail::Plain => MAX_STEPS_PER_CONTEXT,
                _ => MAX_STEPS_PER_SCHEDULE,
            },
            detail,
            ..Options::default()
        };
        let runtime = Rc::new(Runtime {
            is_staged: true,
            ..Runtime::new(&prepared.program, options, None)
        });
        let log = Rc::new(Log {
            tracks_line: prepared.tracks_line,
            is_told: told.is_some(),
            is_traced: detail == Detail::Full,
            ..Log::default()
        });
        Self::build(prepared, Rc::clone(&runtime), log).map_err(|error| {
            let stop = runtime.run.borrow_mut().stop.take();
            stop.map_or_else(
                || Fault {
                    rule: "scenarios".into(),
                    problem: error.to_string(),
                    line: None,
                    is_fatal: true,
                },
                Fault::from,
            )
        })
    }

    fn build(prepared: &Prepared<'_>, runtime: Rc<Runtime>, log: Rc<Log>) -> JsResult<Self> {
        let mut built = Realm::for_run(&runtime)?.context;
        let context = &mut built;
        context.insert_data(Rc::clone(&log));
        let global = context.global_object();
        define(&global, "$$at", function("$$at", log::reach_line, context));
        let from_node = evaluate("node.js", FROM_NODE, context)?;
        for key in from_node.own_property_keys(context)? {
            define(&global, &key.to_string(), from_node.get(key, context)?);
        }

        let arguments = [log::primitives(context).into(), log.is_told.into()];
        let director = api::call_script("scenario.js", &arguments, context)?.to_object(context)?;
        let scenarios = format!(
            "(function (scenario) {{'use strict';{}\n}})",
            prepared.scenarios
        );
        let scenario = director.get(JsString::from("scenario"), context)?;
        evaluate("scenarios.js", &scenarios, context)?.call(
            &JsValue::undefined(),
            &[scenario],
            context,
        )?;
        let names =
            JsArray::from_object(ask(&director, "names", &[], context)?.to_object(context)?)?;
        let names = (0..names.length(context)?)
            .map(|index| api::string_of(&names.get(index, context)?, context))
            .collect::<JsResult<_>>()?;

        let code = if log.is_traced {
            ""
        } else {
            &prepared.solution
        };
        let defined = prepared.setting.defines.iter();
        let fields: String = defined
            .map(|name| format!("{name}: typeof {name} === 'undefined' ? undefined : {name},"))
            .collect();
        let solution = format!("(function () {{{code}\n;return {{{fields}}}}})");
        let solution = runtime
            .compile(MAIN_PATH, &solution, context)?
            .evaluate(context)?;
        let solution = solution.to_object(context)?;
        for path in &prepared.setting.banned {
            if !built_ins::ban(path, context)? {
                let message = format!("`{path}` is banned, but there is no such built-in");
                return Err(boa_engine::JsNativeError::error()
                    .with_message(message)
                    .into());
            }
        }
        Ok(Self {
            names,
            built_ins: BuiltIns::lock(context)?,
            runtime,
            context: built,
            log,
            director,
            solution,
        })
    }

    pub fn play(&mut self, scenario: usize, plan: &[usize]) -> Played {
        let (runtime, log) = (Rc::clone(&self.runtime), Rc::clone(&self.log));
        log.plan.replace(plan.to_vec());
        log.line.take();
        log.steps_at_start.set(runtime.steps());
        api::restart_random(&self.context);
        runtime.stop_polling();
        if let Err(cause) = catch_boa_panic(|| drop(self.play_through(scenario))) {
            runtime.stop(Stop::EngineFailed(cause));
        }
        log.take_printed(&runtime);
        let mut played = log.played.take();
        played.steps = runtime.steps() - log.steps_at_start.get();
        if played.fault.is_some() && !runtime.halted.get() {
            let length = ask(&self.director, "length", &[], &mut self.context);
            let length = length.ok().and_then(|it| it.as_number());
            played.length = played.events + length.unwrap_or_default() as usize;
        }
        if let Some(stop) = runtime.run.borrow().stop.clone() {
            let cut_short = Fault {
                line: log.line.get(),
                ..stop.into()
            };
            played.fault.get_or_insert(cut_short).is_fatal = true;
        }
        if let Some(fault) = played.fault.as_ref().filter(|_| log.is_traced) {
            let _ = runtime.print(&format!("✗ {}", fault.problem), &self.context);
        }
        played
    }

    /// Clears away the last schedule. `false` means that a trace of it would remain.
    pub fn reset(&mut self) -> bool {
        let runtime = &self.runtime;
        while let Some(task) = next_task(runtime) {
            // The scripts behind frames and messages keep state of their own.
            if task.source != event_loop::Source::Timer {
                return false;
            }
            runtime.event_loop.cancel(task.id);
        }
        runtime.take_thrown();
        runtime.take_unhandled();
        runtime.event_loop.schedule().now = Duration::ZERO;
        runtime.check_running().is_ok()
            && runtime.steps() < MAX_STEPS_PER_CONTEXT / 2
            && self.built_ins.restore(&mut self.context)
    }

    pub fn into_run(self) -> Run {
        self.runtime.finish()
    }

    fn play_through(&mut self, scenario: usize) -> Result<(), Over> {
        let solution = self.run_top_level()?;
        self.queue("start", vec![scenario.into(), solution], Duration::ZERO);
        self.run_ready_tasks()?;
        loop {
            let gap = self.ask("nextGap", &[])?.as_number().unwrap_or(0.0);
            if gap >= 0.0 {
                self.run_event_after(Duration::from_millis(gap as u64))?;
            } else if let Some(timer) = next_task(&self.runtime) {
                self.wait_until(timer.due)?;
            } else {
                break;
            }
        }
        self.wait_until(self.runtime.event_loop.now() + LAST_WAIT)?;
        self.ask("finish", &[]).map(drop)
    }

    /// A solution may try itself out at its top level. That is over before the scenario starts.
    fn run_top_level(&mut self) -> Result<JsValue, Over> {
        let runtime = Rc::clone(&self.runtime);
        let context = &mut self.context;
        if runtime.program.mentions("exports") {
            let [module, exports] =
                [(); 2].map(|()| JsObject::with_object_proto(context.intrinsics()));
            define(&module, "exports", exports.clone());
            define(&context.global_object(), "module", module);
            define(&context.global_object(), "exports", exports);
        }
        if self.log.is_traced {
            context.run(JobId::SCRIPT, Job::Script);
        }
        let global = context.global_object().into();
        let defined =
            runtime.in_frame(context, |context| self.solution.call(&global, &[], context));
        runtime.event_loop.clean_up(context);
        self.look_for_errors()?;
        while runtime.event_loop.turn(&mut self.context) {
            self.look_for_errors()?;
        }
        if !self.log.is_traced {
            runtime.event_loop.schedule().now = Duration::ZERO;
        }
        defined.ok_or(Over)
    }

    fn run_event_after(&mut self, gap: Duration) -> Result<(), Over> {
        const JUST_BEFORE: Duration = Duration::from_millis(1);
        let time = self.runtime.event_loop.now() + gap;
        let mut delay = Duration::ZERO;
        if !gap.is_zero() {
            self.wait_until(time - JUST_BEFORE)?;
            // Going ahead of a timer can differ from following it only if one is due.
            let is_tie = next_task(&self.runtime).is_some_and(|timer| timer.due == time);
            if is_tie && self.log.choose(2) == 1 {
                delay = time - self.runtime.event_loop.now();
            } else {
                self.wait_until(time)?;
            }
        }
        self.count_event()?;
        self.queue("nextEvent", Vec::new(), delay);
        if !delay.is_zero() {
            self.turn()?;
        }
        self.run_ready_tasks()
    }

    /// Has the next event arrive ahead of the 0 ms timers, which are in the queue already.
    fn overtake_timers(&mut self) -> Result<(), Over> {
        const INSTANT: Duration = Duration::from_nanos(1);
        self.count_event()?;
        self.queue("nextEvent", Vec::new(), INSTANT);
        self.log.turn.update(|turn| turn + 1);
        self.runtime
            .event_loop
            .pass_time(INSTANT, &mut self.context);
        self.runtime.event_loop.clean_up(&mut self.context);
        self.look_for_errors()?;
        self.judge()
    }

    fn count_event(&self) -> Result<(), Over> {
        self.log.played.borrow_mut().events += 1;
        if self.log.played.borrow().events > MAX_EVENTS {
            let problem = "the code starts one operation after another, without end";
            self.log.fail("ends", problem.into(), None);
        }
        self.carry_on()
    }

    /// Asks for a task that calls the director. One with a `delay` arrives as a response
    /// does on the whiteboard, and so goes ahead of the timers that are due with it.
    fn queue(&mut self, method: &'static str, arguments: Vec<JsValue>, delay: Duration) {
        let director = self.director.clone();
        let job = Job::Task(Box::new(move |context| {
            ask(&director, method, &arguments, context).map(drop)
        }));
        let source = match delay {
            Duration::ZERO => event_loop::Source::User,
            _ => event_loop::Source::Network(0),
        };
        (self.runtime).queue_task(
            source,
            delay,
            job,
            "the scenario's next event",
            &self.context,
        );
    }

    /// Lets time pass, and with it the timers that fall due.
    fn wait_until(&mut self, end: Duration) -> Result<(), Over> {
        while self.runtime.event_loop.now() < end {
            let stop = next_task(&self.runtime).map_or(end, |timer| timer.due.min(end));
            self.runtime.event_loop.schedule().sleep_until(stop);
            self.log.turn.update(|turn| turn + 1);
            self.judge()?;
            self.run_ready_tasks()?;
        }
        Ok(())
    }

    fn run_ready_tasks(&mut self) -> Result<(), Over> {
        while let Some(task) = ready_task(&self.runtime) {
            let is_zero_timer = task.source == event_loop::Source::Timer && task.delay.is_zero();
            match is_zero_timer && self.ask("overtakes", &[])?.to_boolean() {
                true => self.overtake_timers()?,
                false => self.turn()?,
            }
        }
        Ok(())
    }

    fn turn(&mut self) -> Result<(), Over> {
        let (runtime, log) = (&self.runtime, &self.log);
        log.turn.update(|turn| turn + 1);
        let is_timer = |task: &Task| task.source == event_loop::Source::Timer;
        if let Some(timer) = ready_task(runtime).filter(|task| log.is_told && is_timer(task)) {
            let text = match log.line_of(timer) {
                Some(line) => format!("the timer from line {line} fires"),
                None => "a timer fires".into(),
            };
            log.note(NoteKind::Timer, text, runtime, &self.context);
        }
        runtime.stop_polling();
        runtime.event_loop.turn(&mut self.context);
        self.look_for_errors()?;
        // A task that never reaches the solution's code is not stopped by its probes.
        if self.runtime.steps() - self.log.steps_at_start.get() > 2 * MAX_STEPS_PER_SCHEDULE {
            self.log
                .fail("timers", "a chain of timers never ends".into(), None);
        }
        self.judge()
    }

    fn judge(&mut self) -> Result<(), Over> {
        let runtime = &self.runtime;
        let timer = next_task(runtime).filter(|task| task.due > runtime.event_loop.now());
        let outcome = self.ask("judge", &[timer.is_some().into()]);
        if let Some(fault) = &mut self.log.played.borrow_mut().fault
            && fault.rule == "timers"
        {
            fault.line = timer.and_then(|timer| self.log.line_of(timer));
        }
        outcome.map(drop)
    }

    fn look_for_errors(&mut self) -> Result<(), Over> {
        let (runtime, log, context) = (&self.runtime, &self.log, &self.context);
        if let Some(error) = runtime.take_thrown() {
            log::threw(&error, context);
        }
        let reasons = runtime.take_unhandled();
        let described = reasons
            .iter()
            .map(|it| (log::show(it, context), log::line_of_error(it, context)));
        if let Some((reason, line)) = described.min() {
            let problem = format!("a promise rejects with {reason}, and nothing handles it");
            log.fail("unhandled", problem, line);
        }
        log.take_printed(runtime);
        self.carry_on()
    }

    fn ask(&mut self, method: &str, arguments: &[JsValue]) -> Result<JsValue, Over> {
        self.carry_on()?;
        let answer = ask(&self.director, method, arguments, &mut self.context);
        let answer = answer.or_else(|error| {
            self.runtime.report_error(error, &mut self.context);
            self.look_for_errors().and(Err(Over))
        })?;
        self.carry_on().map(|()| answer)
    }

    fn carry_on(&self) -> Result<(), Over> {
        match self.log.has_failed() || self.runtime.halted.get() {
            true => Err(Over),
            false => Ok(()),
        }
    }
}

/// The task that the whiteboard's loop would run now.
fn ready_task(runtime: &Runtime) -> Option<Task> {
    runtime
        .event_loop
        .schedule()
        .tasks
        .fronts()
        .min_by_key(Task::place)
}

fn next_task(runtime: &Runtime) -> Option<Task> {
    ready_task(runtime).or_else(|| runtime.event_loop.schedule().tasks.waiting().next())
}

fn evaluate(path: &str, code: &str, context: &mut Context) -> JsResult<JsObject> {
    let source = Source::from_reader(code.as_bytes(), Some(Path::new(path)));
    context.eval(source)?.to_object(context)
}

fn ask(
    director: &JsObject,
    method: &str,
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let method = director.get(JsString::from(method), context)?;
    (method.to_object(context)?).call(&JsValue::undefined(), arguments, context)
}
