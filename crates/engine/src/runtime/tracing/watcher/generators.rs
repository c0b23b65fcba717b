//! A generator that is closed early runs no more of its code, unless it has a `finally`. No
//! probe can tell of that, so we watch the methods that close it.

use super::promises::{MAX_PENDING, is_promise, state};
use super::{Frame, Watcher};
use crate::natives::{own_property, replace_method};
use crate::runtime::Runtime;
use crate::trace::{CodeEvent, FrameId};
use boa_engine::builtins::promise::PromiseState;
use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction, js_string};
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Generators {
    /// The latest one to be asked for a value. If a generator starts, it is this one.
    asked: Option<JsObject>,
    frames: HashMap<JsObject, FrameId>,
    /// The async ones that are being closed, each with the promise of that.
    closing: Vec<(FrameId, JsObject)>,
}

impl Generators {
    pub fn started(&mut self, frame: &mut Frame) {
        frame.generator = self.asked.take();
        self.frames
            .extend(frame.generator.clone().map(|it| (it, frame.id)));
    }

    pub fn ended(&mut self, frame: &Frame) {
        if let Some(generator) = &frame.generator {
            self.frames.remove(generator);
        }
    }
}

pub(super) fn watch_methods(context: &mut Context) -> JsResult<()> {
    let objects = context.intrinsics().objects();
    for prototype in [objects.generator(), objects.async_generator()] {
        for name in ["next", "return", "throw"] {
            let body = if name == "next" { ask } else { close };
            replace_method(&prototype, name, context, |original| {
                NativeFunction::from_copy_closure_with_captures(body, original)
            })?;
        }
    }
    Ok(())
}

fn ask(
    this: &JsValue,
    arguments: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    Runtime::of(context).watch(|watcher| watcher.generators.asked = this.as_object());
    original.call(this, arguments, context)
}

fn close(
    this: &JsValue,
    arguments: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let result = original.call(this, arguments, context);
    Runtime::of(context).watch(|watcher| {
        let frame = *watcher.generators.frames.get(&this.as_object()?)?;
        watcher.notice_changes(context);
        match result.as_ref().ok().and_then(JsValue::as_object) {
            Some(promise) if is_promise(&promise) => {
                let closing = &mut watcher.generators.closing;
                closing.extend((closing.len() < MAX_PENDING).then_some((frame, promise)));
            }
            _ => watcher.close_unless_yielding(frame, result.as_ref().ok()),
        }
        Some(())
    });
    result
}

impl Watcher {
    pub(super) fn poll_closing_generators(&mut self) {
        for (frame, promise) in std::mem::take(&mut self.generators.closing) {
            match state(&promise) {
                Some(PromiseState::Fulfilled(it)) => self.close_unless_yielding(frame, Some(&it)),
                Some(PromiseState::Rejected(_)) => self.close_unless_yielding(frame, None),
                _ => self.generators.closing.push((frame, promise)),
            }
        }
    }

    /// `result` is what `return` or `throw` gave, unless it threw.
    fn close_unless_yielding(&mut self, frame: FrameId, result: Option<&JsValue>) {
        let is_done = |result: &JsValue| {
            let done = own_property(&result.as_object()?, js_string!("done"))?;
            Some(done.value()?.to_boolean())
        };
        if result.is_some_and(|result| is_done(result) != Some(true)) {
            return;
        }
        let Some(frame) = self.paused.remove(&frame) else {
            return;
        };
        if frame.entry.is_none() {
            self.end_fold();
            self.emit(CodeEvent::Closed { frame: frame.id });
        }
        self.forget(&frame);
    }
}
