//! Feeds the recorder, when there is one. A plain run pays only for asking.

use super::modules::MAIN_PATH;
use super::{Runtime, own_string};
use crate::trace::{EventKind, JobKind, Recorder};
use boa_engine::vm::{CallFrame, SourcePath};
use boa_engine::{Context, JsObject};
use event_loop::JobId;

impl Runtime {
    pub fn with_recorder<T>(&self, action: impl FnOnce(&mut Recorder) -> T) -> Option<T> {
        self.recorder
            .as_ref()
            .map(|recorder| action(&mut recorder.borrow_mut()))
    }

    pub fn record(&self, kind: EventKind, context: Option<&Context>) {
        self.catch_up(context);
        self.with_recorder(|recorder| {
            recorder.push(self.event_loop.now(), context.and_then(current_line), kind);
        });
    }

    /// Says what the job that was just asked for is. `kind` is built only when tracing.
    pub fn describe(
        &self,
        id: JobId,
        kind: impl FnOnce() -> JobKind,
        callback: Option<&JsObject>,
        context: &Context,
    ) {
        self.describe_at(id, kind, callback, self.traced_line(context), context);
    }

    /// Like [`Self::describe`], for a job that stems from some other line than this one.
    pub fn describe_at(
        &self,
        id: JobId,
        kind: impl FnOnce() -> JobKind,
        callback: Option<&JsObject>,
        line: Option<u32>,
        context: &Context,
    ) {
        self.with_recorder(|recorder| {
            let job = recorder.job(kind(), callback.and_then(function_name), line);
            recorder.describe(id, job);
        });
        self.catch_up(Some(context));
    }

    /// The line that is running, if this run is traced.
    pub fn traced_line(&self, context: &Context) -> Option<u32> {
        self.recorder.as_ref().and_then(|_| current_line(context))
    }

    /// Copies the loop's latest events into the trace.
    pub fn catch_up(&self, context: Option<&Context>) {
        self.with_recorder(|recorder| {
            let events = self.event_loop.take_events();
            if !events.is_empty() {
                recorder.catch_up(events, context.and_then(current_line));
            }
        });
    }
}

pub(super) fn function_name(function: &JsObject) -> Option<String> {
    own_string(function, "name").filter(|name| !name.is_empty())
}

/// The line of the main program that is running, past any frames of ours.
pub(super) fn current_line(context: &Context) -> Option<u32> {
    let frame = program_frame(context)?.position();
    Some(frame.position.map_or(1, |position| position.line_number()))
}

/// The name of the main program's function that is running.
pub(super) fn current_function(context: &Context) -> Option<String> {
    let name = program_frame(context)?
        .code_block()
        .name()
        .to_std_string_lossy();
    (!name.is_empty() && !name.starts_with('<')).then_some(name)
}

fn program_frame(context: &Context) -> Option<&CallFrame> {
    let is_main =
        |path: &SourcePath| matches!(path, SourcePath::Path(path) if path.as_os_str() == MAIN_PATH);
    context
        .stack_trace()
        .find(|frame| is_main(frame.code_block().path()))
}
