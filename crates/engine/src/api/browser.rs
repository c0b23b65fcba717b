//! The window: its plain properties, the names that depend on the page, and whatever
//! happens without the program asking.

use super::{dom, scripts, web};
use crate::env::Env;
use crate::natives::{define, function};
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction};
use event_loop::Host;

/// These globals cannot be loaded on first use, since `var name` must find them already there.
pub(super) fn install(context: &mut Context) {
    let global = context.global_object();
    for name in ["window", "self", "parent", "frames"] {
        define(&global, name, global.clone());
    }
    define(&global, "length", 0);
    define(&global, "opener", JsValue::null());
    define(&global, "alert", function("alert", alert, context));
    let fixed = |value: JsValue| {
        PropertyDescriptor::builder()
            .value(value)
            .writable(false)
            .enumerable(true)
    };
    global.insert_property(
        JsString::from("top"),
        fixed(global.clone().into()).configurable(false),
    );
    global.insert_property(
        JsString::from("closed"),
        fixed(false.into()).configurable(true),
    );
}

pub(super) fn install_text_properties(context: &Context) {
    let global = context.global_object();
    for name in ["name", "status"] {
        global.insert_property(JsString::from(name), always_text(context));
    }
}

/// A property that starts empty, and turns whatever it is given into a string.
fn always_text(context: &Context) -> PropertyDescriptor {
    let cell = boa_gc::Gc::new(boa_gc::GcRefCell::new(JsString::default()));
    let get = NativeFunction::from_copy_closure_with_captures(
        |_, _, cell, _| Ok(cell.borrow().clone().into()),
        cell.clone(),
    );
    let set = NativeFunction::from_copy_closure_with_captures(
        |_, arguments, cell, context| {
            let text = arguments.get_or_undefined(0).to_string(context)?;
            *cell.borrow_mut() = text;
            Ok(JsValue::undefined())
        },
        cell,
    );
    PropertyDescriptor::builder()
        .get(get.to_js_function(context.realm()))
        .set(set.to_js_function(context.realm()))
        .enumerable(true)
        .configurable(true)
        .build()
}

/// The user closes the dialog at once.
fn alert(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let env = Env::of(context);
    env.enter_host(context)?;
    let message = arguments
        .first()
        .map(|message| message.to_string(context))
        .transpose()?;
    env.print(&message.unwrap_or_default().to_std_string_lossy(), context)?;
    Ok(JsValue::undefined())
}

/// Provides a global that is in no fixed list. `true` means that the global object now has it.
///
/// An element's id is a global too, but only while the element is there. So it goes in
/// `inherited`, where it is looked up afresh each time.
pub(super) fn provide(
    name: &str,
    is_real: bool,
    inherited: &JsObject,
    context: &mut Context,
) -> JsResult<bool> {
    let key = JsString::from(name);
    if is_real && name.starts_with("on") {
        call("handlers.js", "defineOnWindow", key.into(), context)?;
    } else if web::is_node_interface(name) {
        let class = call("document.js", "classNamed", key.into(), context)?;
        define(&context.global_object(), name, class);
    } else {
        match dom::element_with_id(&Env::of(context), name)? {
            Some(element) => define(
                inherited,
                name,
                call("document.js", "wrap", element, context)?,
            ),
            None => drop(inherited.delete_property_or_throw(key, context)?),
        }
        return Ok(false);
    }
    Ok(true)
}

/// Asks for the user's clicks and for the end of the page's loading.
pub(crate) fn before_main(context: &mut Context) -> JsResult<()> {
    let env = Env::of(context);
    let program = env.program();
    let has_user = !program.front.user.is_empty();
    if env.host() == Host::Node {
        return if has_user {
            Err(env.refuse("a user's clicks under Node"))
        } else {
            Ok(())
        };
    }
    if program.sees_page_load() {
        call("page-load.js", "start", program.module.into(), context)?;
    }
    if has_user {
        call("user.js", "start", JsValue::undefined(), context)?;
    }
    Ok(())
}

fn call(script: &str, export: &str, argument: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let exports = scripts::load(script, context)?.to_object(context)?;
    let function = exports
        .get(JsString::from(export), context)?
        .to_object(context)?;
    function.call(&JsValue::undefined(), &[argument], context)
}
