//! What V8 tells Node about an object, and Boa does not tell us.

use super::collections;
use crate::env::Env;
use crate::natives::{define, named, own_property, replace_method};
use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyKey;
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string,
};
use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Write;

/// The target of each proxy, until it is revoked.
#[derive(Default)]
struct ProxyTargets(RefCell<HashMap<JsObject, Option<JsObject>>>);

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    collections::watch_iterators(context)?;
    watch_proxies(context)
}

/// Has `proxy` print as its target, with no trap run. `None` marks it as revoked.
fn note_proxy(proxy: &JsObject, target: Option<JsObject>, context: &Context) {
    let env = Env::of(context);
    env.state::<ProxyTargets>()
        .0
        .borrow_mut()
        .insert(proxy.clone(), target);
}

/// The object that `object` stands for, or `None` if a proxy on the way is revoked.
pub(super) fn behind_proxies(object: &JsObject, context: &Context) -> Option<JsObject> {
    let proxies = Env::of(context).state::<ProxyTargets>();
    let proxies = proxies.0.borrow();
    let mut object = object;
    while let Some(target) = proxies.get(object) {
        object = target.as_ref()?;
    }
    Some(object.clone())
}

/// `Symbol.for(name)`
pub(crate) fn registered_symbol(name: &str, context: &mut Context) -> JsResult<PropertyKey> {
    let class = context.intrinsics().constructors().symbol().constructor();
    let lookup = class.get(js_string!("for"), context)?.to_object(context)?;
    lookup
        .call(&class.into(), &[JsString::from(name).into()], context)?
        .to_property_key(context)
}

/// Every class has a fixed `prototype`, but so has a frozen function. Boa tells them apart only in
/// the flags that open the debug text of their code.
pub(crate) fn is_class(function: &JsObject) -> bool {
    let is_fixed = own_property(function, js_string!("prototype"))
        .is_some_and(|prototype| prototype.writable() == Some(false));
    let (true, Some(function)) = (is_fixed, function.downcast_ref::<OrdinaryFunction>()) else {
        return false;
    };
    // Writing fails once the buffer is full, which spares us the rest of a long text.
    let mut opening = [0; 128];
    let _ = write!(&mut opening[..], "{:?}", function.codeblock());
    String::from_utf8_lossy(&opening).contains("IS_CLASS_CONSTRUCTOR")
}

fn watch_proxies(context: &mut Context) -> JsResult<()> {
    let original = context.intrinsics().constructors().proxy().constructor();
    let body = NativeFunction::from_copy_closure_with_captures(construct, original.clone());
    let builder = FunctionObjectBuilder::new(context.realm(), body);
    let class: JsObject = builder
        .name("Proxy")
        .length(2)
        .constructor(true)
        .build()
        .into();
    define(
        &class,
        "revocable",
        original.get(js_string!("revocable"), context)?,
    );
    replace_method(&class, "revocable", context, |original| {
        NativeFunction::from_copy_closure_with_captures(revocable, original)
    })?;
    define(&context.global_object(), "Proxy", class);
    Ok(())
}

fn construct(
    new_target: &JsValue,
    arguments: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    if new_target.is_undefined() {
        return original.call(new_target, arguments, context);
    }
    let proxy = original.construct(arguments, None, context)?;
    note_proxy(&proxy, arguments.get_or_undefined(0).as_object(), context);
    Ok(proxy.into())
}

fn revocable(
    this: &JsValue,
    arguments: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let pair = original
        .call(this, arguments, context)?
        .to_object(context)?;
    let proxy = pair.get(js_string!("proxy"), context)?.to_object(context)?;
    note_proxy(&proxy, arguments.get_or_undefined(0).as_object(), context);
    let revoke = pair
        .get(js_string!("revoke"), context)?
        .to_object(context)?;
    let body = NativeFunction::from_copy_closure_with_captures(
        |this, _, (revoke, proxy): &(JsObject, JsObject), context| {
            note_proxy(proxy, None, context);
            revoke.call(this, &[], context)
        },
        (revoke, proxy),
    );
    pair.set(
        js_string!("revoke"),
        named("", 0, body, context),
        true,
        context,
    )?;
    Ok(pair.into())
}
