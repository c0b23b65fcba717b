//! Boa has no hook for a promise that settles, and an observer would add jobs. So we
//! keep the pending promises that the program has held, and poll them.

use super::Watcher;
use crate::trace::{CodeEvent, Outcome, Promise, PromiseId};
use boa_engine::builtins::promise::{Promise as BoaPromise, PromiseState};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{JsObject, JsValue};
use std::collections::HashMap;

/// Bounds the cost of polling them. While this many are pending, no more are drawn.
pub(super) const MAX_PENDING: usize = 200;

#[derive(Default)]
pub(super) struct Promises {
    ids: HashMap<JsObject, PromiseId>,
    pending: Vec<Pending>,
    table: Vec<Promise>,
}

struct Pending {
    id: PromiseId,
    object: JsObject,
    /// Whether the trace has it as settled, though its outcome could not be read yet.
    announced: bool,
}

impl Promises {
    pub fn take_table(&mut self) -> Vec<Promise> {
        std::mem::take(&mut self.table)
    }
}

pub(super) fn is_promise(object: &JsObject) -> bool {
    object.is::<BoaPromise>()
}

/// `None` while it is settling, when Boa has it borrowed.
pub(super) fn state(object: &JsObject) -> Option<PromiseState> {
    drop(object.try_borrow().ok()?);
    Some(JsPromise::from_object(object.clone()).ok()?.state())
}

impl Watcher {
    /// The program is calling `then`, or one of its kin, on `this`.
    pub fn attach(
        &mut self,
        this: &JsValue,
        method: &'static str,
        callback: String,
        line: Option<u32>,
    ) {
        self.note_effect();
        self.line = line;
        self.poll_promises();
        if let Some(promise) = self.promise(this, None) {
            self.emit(CodeEvent::Attached {
                promise,
                method,
                callback,
            });
        }
    }

    /// The number of `value`, if it is a promise that we draw. `origin` gave it.
    pub fn promise(&mut self, value: &JsValue, origin: Option<String>) -> Option<PromiseId> {
        let object = value.as_object().filter(is_promise)?;
        if let Some(&id) = self.promises.ids.get(&object) {
            return Some(id);
        }
        let state = state(&object)?;
        let settled = state != PromiseState::Pending;
        let id = self.promises.table.len();
        if !settled {
            if self.promises.pending.len() >= MAX_PENDING {
                return None;
            }
            self.promises.pending.push(Pending {
                id,
                object: object.clone(),
                announced: false,
            });
        }
        self.promises.ids.insert(object, id);
        self.promises.table.push(Promise {
            origin,
            line: self.line,
            outcome: None,
        });
        self.note_outcome(id, state);
        self.emit(CodeEvent::Promised {
            promise: id,
            settled,
        });
        Some(id)
    }

    pub(super) fn poll_promises(&mut self) {
        self.poll_closing_generators();
        let mut index = 0;
        while let Some(pending) = self.promises.pending.get_mut(index) {
            let (promise, state) = (pending.id, state(&pending.object));
            if matches!(state, Some(PromiseState::Pending)) {
                index += 1;
                continue;
            }
            let is_news = !std::mem::replace(&mut pending.announced, true);
            match state {
                Some(state) => {
                    self.promises.pending.remove(index);
                    self.note_outcome(promise, state);
                }
                None => index += 1,
            }
            if is_news {
                self.end_fold();
                self.emit(CodeEvent::Settled { promise });
            }
        }
    }

    fn note_outcome(&mut self, id: PromiseId, state: PromiseState) {
        self.promises.table[id].outcome = match state {
            PromiseState::Pending => None,
            PromiseState::Fulfilled(value) => Some(Outcome::Fulfilled(self.value(&value))),
            PromiseState::Rejected(reason) => Some(Outcome::Rejected(self.value(&reason))),
        };
    }
}
