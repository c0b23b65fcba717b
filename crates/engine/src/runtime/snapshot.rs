//! The built-in objects as they were before a program ran, and the way back to that.

use crate::natives::own_property;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsValue, js_string};
use std::collections::HashSet;

/// With one of these, code can reach a built-in that it does not name.
const REFLECTION: [&str; 3] = ["__proto__", "PrototypeOf", ".constructor"];

/// It holds the global object, and the built-ins that the code can reach. What a program hangs
/// on a method, as in `Math.max.calls = 1`, goes unnoticed.
pub(super) struct Snapshot {
    objects: Vec<SavedObject>,
    /// How many names scripts had declared. Boa cannot forget one.
    declared: u32,
}

struct SavedObject {
    object: JsObject,
    prototype: Option<JsObject>,
    properties: Vec<(PropertyKey, PropertyDescriptor)>,
}

impl Snapshot {
    /// To save every built-in takes almost as long as to make them. So `mentions` says which
    /// words are in the code that is about to run. `None` if that code could reach any.
    pub fn take(mentions: impl Fn(&str) -> bool, context: &Context) -> Option<Self> {
        if REFLECTION.into_iter().any(&mentions) {
            return None;
        }
        let is_named = |key: &PropertyKey| match key {
            PropertyKey::String(name) => name.to_std_string().is_ok_and(|name| mentions(&name)),
            _ => false,
        };
        let objects = built_in_objects(is_named, context).into_iter();
        let objects = objects.chain([context.global_object()]);
        Some(Self {
            objects: objects.map(SavedObject::new).collect(),
            declared: context.realm().scope().num_bindings(),
        })
    }

    /// Takes new globals away, and puts replaced values back. `false` means that more than that
    /// has changed, so the context is of no further use.
    pub fn restore(&self, context: &mut Context) -> bool {
        context.realm().scope().num_bindings() == self.declared
            && self.objects.iter().all(|saved| saved.restore(context))
    }
}

impl SavedObject {
    fn new(object: JsObject) -> Self {
        let with_property = |key: PropertyKey| {
            let property = own_property(&object, key.clone()).unwrap_or_default();
            (key, property)
        };
        Self {
            prototype: object.prototype(),
            properties: keys(&object).into_iter().map(with_property).collect(),
            object,
        }
    }

    fn restore(&self, context: &mut Context) -> bool {
        let is_open = self.object.is_extensible(context).unwrap_or(false);
        if !is_open || self.object.prototype() != self.prototype {
            return false;
        }
        if self
            .object
            .borrow()
            .properties()
            .index_property_keys()
            .len()
            > 0
        {
            return false;
        }
        let mut expected = self.properties.iter().peekable();
        for key in keys(&self.object) {
            let is_restored = match expected.next_if(|(saved_key, _)| *saved_key == key) {
                Some((_, saved)) => self.put_back(&key, saved),
                // Boa caches where a prototype's properties are, so only the global may lose one.
                None if self.object == context.global_object() => {
                    let property = PropertyDescriptor::builder().value(0).writable(true);
                    let deletable = property.enumerable(false).configurable(true);
                    self.object.insert_property(key.clone(), deletable);
                    self.object.delete_property_or_throw(key, context).is_ok()
                }
                None => false,
            };
            if !is_restored {
                return false;
            }
        }
        expected.next().is_none()
    }

    /// `false` if more than the property's value has changed.
    fn put_back(&self, key: &PropertyKey, saved: &PropertyDescriptor) -> bool {
        let Some(current) = self.object.borrow().properties().get(key) else {
            return false;
        };
        let flags = |it: &PropertyDescriptor| (it.writable(), it.enumerable(), it.configurable());
        match (current.value(), saved.value()) {
            _ if flags(&current) != flags(saved) => false,
            (Some(value), Some(saved)) if JsValue::same_value(value, saved) => true,
            (Some(_), Some(_)) => self.object.insert_property(key.clone(), saved.clone()),
            _ => (current.get(), current.set()) == (saved.get(), saved.set()),
        }
    }
}

/// The objects in the chosen globals, and the prototypes of those that are classes. The global
/// object itself is left out.
pub(super) fn built_in_objects(
    is_chosen: impl Fn(&PropertyKey) -> bool,
    context: &Context,
) -> Vec<JsObject> {
    let global = context.global_object();
    let chosen = keys(&global).into_iter().filter(is_chosen);
    let mut objects = Vec::new();
    for object in chosen.filter_map(|key| held(&global, key)) {
        objects.extend(held(&object, js_string!("prototype").into()));
        objects.push(object);
    }
    let mut seen = HashSet::from([global]);
    objects.retain(|object| seen.insert(object.clone()));
    objects
}

/// Strings come in the order in which they were added, and then symbols. Indexes are left out.
pub(super) fn keys(object: &JsObject) -> Vec<PropertyKey> {
    object.borrow().shape().keys()
}

/// The object in a property, read without running a getter.
fn held(object: &JsObject, key: PropertyKey) -> Option<JsObject> {
    own_property(object, key)?.value()?.as_object()
}
