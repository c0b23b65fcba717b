//! Built-ins that list an object's properties. They would show the hidden ones that we add, and
//! miss the globals that are only made on first use.

use super::members::find;
use crate::env::Env;
use crate::natives::{elements, own_property, replace_method};
use boa_engine::object::builtins::JsArray;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue, NativeFunction};

/// The names, or the symbols' descriptions, of the hidden properties that we add to objects.
const OURS: [&str; 3] = ["$$progress", "$$state", "$$stayDone"];

/// Takes what is ours out of the list of `owner`'s properties.
type Filter = fn(&JsObject, JsValue, &mut Context) -> JsResult<JsValue>;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let nothing: Filter = |_, list, _| Ok(list);
    for (class, names, filter) in [
        ("Object", "keys values entries", nothing),
        ("Object", "getOwnPropertyNames getOwnPropertySymbols", keys),
        ("Object", "getOwnPropertyDescriptors", descriptors),
        ("Reflect", "ownKeys", keys),
    ] {
        let list = move |this: &JsValue,
                         arguments: &[JsValue],
                         original: &JsObject,
                         context: &mut Context| {
            let list = original.call(this, arguments, context)?;
            match arguments.get_or_undefined(0).as_object() {
                Some(owner) if owner == context.global_object() => Err(refuse_globals(context)),
                Some(owner) => filter(&owner, list, context),
                None => Ok(list),
            }
        };
        let class = find(class, context)?;
        for name in names.split(' ') {
            replace_method(&class, name, context, |original| {
                NativeFunction::from_copy_closure_with_captures(list, original)
            })?;
        }
    }
    Ok(())
}

pub(in crate::api) fn refuse_globals(context: &Context) -> JsError {
    Env::of(context).refuse("a list of all the globals")
}

fn keys(owner: &JsObject, list: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let mut kept = Vec::new();
    for key in elements(&list, context)? {
        if !is_ours(owner, &key.to_property_key(context)?) {
            kept.push(key);
        }
    }
    Ok(JsArray::from_iter(kept, context).into())
}

fn descriptors(owner: &JsObject, list: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let descriptors = list.to_object(context)?;
    for key in descriptors.own_property_keys(context)? {
        if is_ours(owner, &key) {
            descriptors.delete_property_or_throw(key, context)?;
        }
    }
    Ok(list)
}

fn is_ours(owner: &JsObject, key: &PropertyKey) -> bool {
    let name = match key {
        PropertyKey::String(name) => Some(name.clone()),
        PropertyKey::Symbol(symbol) => symbol.description(),
        PropertyKey::Index(_) => None,
    };
    let is_hidden =
        || own_property(owner, key.clone()).is_some_and(|it| it.enumerable() == Some(false));
    name.is_some_and(|name| OURS.iter().any(|ours| name == *ours)) && is_hidden()
}
