//! Keeps a solution from changing the built-ins, which the scenarios and later schedules use.

use super::log;
use crate::natives::{own_property, prototypes};
use crate::runtime::snapshot::{built_in_objects, keys};
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

/// The built-in objects, as they were before any solution ran.
pub(super) struct BuiltIns {
    /// Each one with its prototype and its number of properties.
    shapes: Vec<(JsObject, Option<JsObject>, usize)>,
    /// The properties that have to stay writable, with their values.
    unlocked: Vec<(JsObject, PropertyKey, JsValue)>,
    global: JsObject,
    globals: usize,
}

impl BuiltIns {
    /// Makes every property read-only. A solution may still add a helper of its own.
    pub fn lock(context: &mut Context) -> JsResult<Self> {
        let global = context.global_object();
        let classes = context.intrinsics().constructors();
        let (base, error) = (classes.object().prototype(), classes.error().prototype());
        let iterators = context.intrinsics().objects().iterator_prototypes();
        let mut objects = vec![iterators.array(), iterators.map(), iterators.set()];
        objects.extend(built_in_objects(|_| true, context));

        let mut unlocked = Vec::new();
        for object in objects.iter().chain([&global]) {
            // A read-only `Error.prototype.name` would also forbid `this.name = …`.
            let is_overridden = *object == base || prototypes(object).any(|it| it == error);
            for key in keys(object) {
                let property = own_property(object, key.clone()).unwrap_or_default();
                match property.value() {
                    Some(value) if is_overridden => {
                        unlocked.push((object.clone(), key, value.clone()));
                    }
                    Some(value) if value.is_object() => {
                        let locked = PropertyDescriptor::builder()
                            .value(value.clone())
                            .enumerable(property.enumerable() == Some(true));
                        object.insert_property(key, locked.writable(false).configurable(false));
                    }
                    _ => {}
                }
            }
        }
        // Whatever is added here would turn up in every object of the scenarios.
        let seal = context.intrinsics().constructors().object().constructor();
        let seal = seal.get(js_string!("seal"), context)?.to_object(context)?;
        seal.call(&JsValue::undefined(), &[base.into()], context)?;
        let shape = |object: JsObject| (object.clone(), object.prototype(), keys(&object).len());
        Ok(Self {
            shapes: objects.into_iter().map(shape).collect(),
            unlocked,
            globals: keys(&global).len(),
            global,
        })
    }

    /// Deletes the globals that a schedule has made. `false` means that it changed more.
    pub fn restore(&self, context: &mut Context) -> bool {
        let globals = keys(&self.global);
        let symbols = globals
            .iter()
            .filter(|key| matches!(key, PropertyKey::Symbol(_)));
        // Symbols come last, and `Symbol.toStringTag` is the only one of ours.
        if symbols.count() != 1 || globals.len() < self.globals {
            return false;
        }
        for key in &globals[self.globals - 1..globals.len() - 1] {
            if self
                .global
                .delete_property_or_throw(key.clone(), context)
                .is_err()
            {
                return false;
            }
        }
        let has_shape = |(object, prototype, count): &(JsObject, Option<JsObject>, usize)| {
            object.prototype() == *prototype && keys(object).len() == *count
        };
        let has_value = |(object, key, value): &(JsObject, PropertyKey, JsValue)| {
            own_property(object, key.clone()).is_some_and(|it| it.value() == Some(value))
        };
        self.shapes.iter().all(has_shape) && self.unlocked.iter().all(has_value)
    }
}

/// Has a solution fail as soon as it reads `path`, such as `Promise.all`, by whatever means.
/// `false` means that there is no such built-in.
pub(super) fn ban(path: &str, context: &mut Context) -> JsResult<bool> {
    let mut owner = context.global_object();
    let mut names: Vec<_> = path.split('.').map(JsString::from).collect();
    let name = names.pop().unwrap_or_default();
    for name in names {
        match owner.get(name, context)?.as_object() {
            Some(inner) => owner = inner,
            None => return Ok(false),
        }
    }
    let value = owner.get(name.clone(), context)?;
    if value.is_undefined() {
        return Ok(false);
    }
    let get = NativeFunction::from_copy_closure_with_captures(
        |_, _, (path, value): &(String, JsValue), context| {
            let reader = context.stack_trace().next();
            let is_ours = reader.is_some_and(|frame| {
                matches!(frame.code_block().path(), SourcePath::Path(path) if path.extension().is_some())
            });
            if !is_ours {
                log::of(context).fail_here("banned", format!("the code uses {path}"));
            }
            Ok(value.clone())
        },
        (path.to_string(), value),
    );
    let get = FunctionObjectBuilder::new(context.realm(), get).build();
    let property = PropertyDescriptor::builder()
        .get(get)
        .set(JsValue::undefined());
    owner.insert_property(name, property.enumerable(false).configurable(false));
    Ok(true)
}
