//! Variables, and the objects that they hold.

use super::Watcher;
use crate::api;
use crate::trace::{CodeEvent, FrameId, Value, Variable, Write};
use boa_engine::{JsObject, JsString, JsValue};
use std::collections::HashMap;

/// How many of the variables that hold one object are kept up to date: the first few,
/// which tend to be global, and the latest.
const FIRST_HOLDERS: usize = 4;
const MAX_HOLDERS: usize = 12;

/// A variable as a probe reports it.
pub(super) struct Slot {
    pub frame: FrameId,
    pub key: u32,
    pub name: JsString,
    pub value: JsValue,
}

/// The variables that hold each object, as the trace last showed them.
#[derive(Default)]
pub(super) struct Objects {
    holders: HashMap<JsObject, Vec<Variable>>,
    held: HashMap<(FrameId, u32), JsObject>,
    /// For each object, those in `holders` whose text shows some of it.
    shown_in: HashMap<JsObject, Vec<JsObject>>,
}

impl Objects {
    /// The text of `object`, which is from now on kept up to date with what is inside it.
    fn show(&mut self, object: &JsObject, known: Option<Preview>) -> String {
        let (text, parts) = known.unwrap_or_else(|| preview(object));
        for part in parts {
            let outer = self.shown_in.entry(part).or_default();
            outer.retain(|other| other != object);
            push_bounded(outer, object.clone());
        }
        text
    }
}

/// An object's text, and the objects that the text shows something of.
type Preview = (String, Vec<JsObject>);

fn preview(object: &JsObject) -> Preview {
    api::preview_with_objects(&object.clone().into())
}

fn push_bounded<T>(holders: &mut Vec<T>, latest: T) {
    if holders.len() == MAX_HOLDERS {
        holders.remove(FIRST_HOLDERS);
    }
    holders.push(latest);
}

impl Watcher {
    pub(super) fn value(&mut self, value: &JsValue) -> Value {
        let promise = self.promise(value, None);
        let text = match promise {
            Some(id) => format!("promise #{}", id + 1),
            None => double_quoted(api::preview(value), value),
        };
        Value { text, promise }
    }

    pub(super) fn variables(&mut self, slots: Vec<Slot>) -> Vec<Variable> {
        slots.into_iter().map(|slot| self.variable(slot)).collect()
    }

    pub(super) fn write(&mut self, slots: Vec<Slot>, how: Write) {
        for slot in slots {
            if let Some(slot) = self.folding.defer(slot) {
                let variable = self.variable(slot);
                self.emit(CodeEvent::Written { variable, how });
            }
        }
    }

    /// The program may have changed `value` from the inside.
    pub(super) fn touch(&mut self, value: &JsValue) {
        let Some(object) = value.as_object() else {
            return;
        };
        if self.folding.is_on() {
            if self.objects.shown_in.contains_key(&object) {
                self.folding.defer_touch(object);
            }
            return;
        }
        for variable in self.holders_if_changed(&object) {
            let how = Write::Changed;
            self.emit(CodeEvent::Written { variable, how });
        }
    }

    /// The variables that show `object` or something in it, and are out of date.
    pub(super) fn holders_if_changed(&mut self, object: &JsObject) -> Vec<Variable> {
        let own = preview(object);
        let mut affected = vec![object.clone()];
        for outer in (own.1)
            .iter()
            .filter_map(|part| self.objects.shown_in.get(part))
            .flatten()
        {
            if !affected.contains(outer) {
                affected.push(outer.clone());
            }
        }
        let mut own = Some(own);
        affected
            .iter()
            .flat_map(|object| self.redraw(object, own.take()))
            .collect()
    }

    fn redraw(&mut self, object: &JsObject, known: Option<Preview>) -> Vec<Variable> {
        let Objects { holders, held, .. } = &mut self.objects;
        let Some(holders) = holders.get_mut(object) else {
            return Vec::new();
        };
        holders.retain(|holder| held.get(&(holder.frame, holder.key)) == Some(object));
        if holders.is_empty() {
            return Vec::new();
        }
        let text = self.objects.show(object, known);
        let holders = self.objects.holders.get_mut(object).into_iter().flatten();
        let stale = holders.filter(|holder| holder.value.text != text);
        let update = |holder: &mut Variable| {
            holder.value.text.clone_from(&text);
            holder.clone()
        };
        stale.map(update).collect()
    }

    fn variable(&mut self, slot: Slot) -> Variable {
        let place = (slot.frame, slot.key);
        let variable = |value| Variable {
            frame: slot.frame,
            key: slot.key,
            name: slot.name.to_std_string_lossy(),
            value,
        };
        let can_change =
            |object: &JsObject| !object.is_callable() && !super::promises::is_promise(object);
        let Some(object) = slot.value.as_object().filter(can_change) else {
            self.objects.held.remove(&place);
            return variable(self.value(&slot.value));
        };
        let variable = variable(Value {
            text: self.objects.show(&object, None),
            promise: None,
        });
        let holders = self.objects.holders.entry(object.clone()).or_default();
        holders.retain(|holder| (holder.frame, holder.key) != place);
        push_bounded(holders, variable.clone());
        self.objects.held.insert(place, object);
        variable
    }
}

/// A debugger shows a string on its own in double quotes.
fn double_quoted(preview: String, value: &JsValue) -> String {
    let inside = preview
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    match inside {
        Some(text) if value.is_string() && !text.contains('"') => format!("\"{text}\""),
        _ => preview,
    }
}
