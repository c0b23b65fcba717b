//! Members that real Node has and we do not. Using one ends the run with its name,
//! since an `undefined` in its place would give a wrong answer key.

use crate::api::real::{self, Member};
use crate::env::Env;
use crate::natives::{define, inherited_property, own_property};
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string,
};
use event_loop::Host;
use std::cell::RefCell;
use std::collections::HashMap;

/// The stand-in of each method that has been read, by its full name.
#[derive(Default)]
struct StandIns(RefCell<HashMap<String, JsValue>>);

/// Adds every member that `owner` lacks and the real object has. `api/real/` lists those
/// under `label`.
pub(crate) fn refuse_missing(owner: &JsObject, label: &str, context: &Context) {
    let is_missing = |it: &Member| inherited_property(owner, JsString::from(it.name)).is_none();
    let missing = real::members(Host::Node, label).filter(is_missing);
    refuse_each(owner, label, missing, context);
}

/// Adds the members in `names`, which white space separates. `label` names their owner.
pub(crate) fn refuse_members(owner: &JsObject, label: &str, names: &str, context: &Context) {
    refuse_each(owner, label, real::members_in(names), context);
}

fn refuse_each<'a>(
    owner: &JsObject,
    label: &str,
    members: impl Iterator<Item = Member<'a>>,
    context: &Context,
) {
    let label = JsString::from(label);
    for Member { name, is_method } in members {
        let name = JsString::from(name);
        let accessor = NativeFunction::from_copy_closure_with_captures(
            move |_, arguments, (label, name): &(JsString, JsString), context| {
                let member = format!("`{}.{}`", label.display_lossy(), name.display_lossy());
                // Only as a setter does it get an argument.
                match is_method && arguments.is_empty() {
                    true => method_stand_in(member, context),
                    false => Err(Env::of(context).refuse(member)),
                }
            },
            (label.clone(), name.clone()),
        )
        .to_js_function(context.realm());
        let property = PropertyDescriptor::builder()
            .get(accessor.clone())
            .set(accessor)
            .enumerable(false)
            .configurable(true);
        owner.insert_property(name, property);
    }
}

/// Libraries ask whether a method exists, and keep it for later, without ever calling it.
fn method_stand_in(method: String, context: &mut Context) -> JsResult<JsValue> {
    let known = Env::of(context).state::<StandIns>();
    if let Some(stand_in) = known.0.borrow().get(&method) {
        return Ok(stand_in.clone());
    }
    let refusal = NativeFunction::from_copy_closure_with_captures(
        |_, _, method: &String, context| Err(Env::of(context).refuse(method)),
        method.clone(),
    );
    let stand_in = stand_in(refusal.to_js_function(context.realm()).into(), context)?;
    known.0.borrow_mut().insert(method, stand_in.clone());
    Ok(stand_in)
}

/// The value that `import` gives for a member. An import reads every member of a
/// module, so one that is refused becomes a value that is refused when it is used.
pub(crate) fn exported(
    owner: &JsObject,
    name: &JsString,
    context: &mut Context,
) -> JsResult<JsValue> {
    let property = own_property(owner, name.clone());
    let refusal = property
        .filter(|property| property.enumerable() == Some(false))
        .and_then(|property| property.get().cloned());
    match refusal {
        Some(refusal) => stand_in(refusal, context),
        None => owner.get(name.clone(), context),
    }
}

/// A function that calls `refusal`, as a setter would be called, when anything is done with it.
fn stand_in(refusal: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let refuse: NativeFunctionPointer = |_, trap, context| {
        let target = trap.get_or_undefined(0).to_object(context)?;
        let refusal = target.get(js_string!("refusal"), context)?;
        refusal
            .to_object(context)?
            .call(&JsValue::undefined(), trap, context)
    };
    // A proxy can be called and constructed only if its target can.
    let target = boa_engine::object::FunctionObjectBuilder::new(
        context.realm(),
        NativeFunction::from_fn_ptr(refuse),
    )
    .constructor(true)
    .build();
    define(&target, "refusal", refusal);
    let stand_in = JsProxy::builder(target.into())
        .get(refuse)
        .set(refuse)
        .has(refuse)
        .own_keys(refuse)
        .apply(refuse)
        .construct(refuse)
        .build(context)?;
    Ok(stand_in.into())
}
