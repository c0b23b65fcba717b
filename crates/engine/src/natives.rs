//! Small tools for putting Rust functions where JavaScript can find them.

use boa_engine::context::intrinsics::StandardConstructor;
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::object::builtins::JsArray;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string,
};

/// A named function object.
pub(crate) fn function(name: &str, body: NativeFunctionPointer, context: &Context) -> JsObject {
    named(name, 0, NativeFunction::from_fn_ptr(body), context)
}

/// Adds a property as built-in ones are added: writable, and hidden from `for…in`.
pub(crate) fn define(owner: &JsObject, name: &str, value: impl Into<JsValue>) {
    let property = PropertyDescriptor::builder()
        .value(value)
        .writable(true)
        .enumerable(false)
        .configurable(true);
    owner.insert_property(JsString::from(name), property);
}

/// Puts a wrapper in place of a built-in method, with the same name and length.
pub(crate) fn replace_method(
    owner: &JsObject,
    name: &str,
    context: &mut Context,
    wrap: impl FnOnce(JsObject) -> NativeFunction,
) -> JsResult<()> {
    let original = owner
        .get(JsString::from(name), context)?
        .to_object(context)?;
    let length = original
        .get(js_string!("length"), context)?
        .to_length(context)?;
    let wrapper = named(name, length as usize, wrap(original), context);
    owner
        .set(JsString::from(name), wrapper, true, context)
        .map(drop)
}

/// Makes a function that passes for a built-in class, and that its instances name as their
/// `constructor`. `body` gets `new.target` in the place of `this`.
pub(crate) fn replace_constructor(
    class: &StandardConstructor,
    body: NativeFunction,
    context: &Context,
) -> JsObject {
    let original = class.constructor();
    let length = own_property(&original, js_string!("length"));
    let length = length.and_then(|length| length.value()?.as_number());
    let replacement = FunctionObjectBuilder::new(context.realm(), body)
        .name(own_string(&original, "name").unwrap_or_default())
        .length(length.unwrap_or_default() as usize)
        .constructor(true)
        .build();
    replacement.set_prototype(original.prototype());
    let fixed = |value: JsObject| {
        let property = PropertyDescriptor::builder().value(value);
        property.writable(false).enumerable(false)
    };
    let prototype = class.prototype();
    replacement.insert_property(
        js_string!("prototype"),
        fixed(prototype.clone()).configurable(false),
    );
    let old_link = own_property(&prototype, js_string!("constructor"));
    let link = fixed(replacement.clone().into())
        .writable(old_link.is_some_and(|link| link.writable() == Some(true)));
    prototype.insert_property(js_string!("constructor"), link.configurable(true));
    replacement.into()
}

/// A string that `object` itself holds, read without running any of the program's code.
pub(crate) fn own_string(object: &JsObject, key: &str) -> Option<String> {
    let property = own_property(object, JsString::from(key))?;
    Some(property.value()?.as_string()?.to_std_string_lossy())
}

/// A property that `object` itself holds. No getter or proxy trap runs.
pub(crate) fn own_property(
    object: &JsObject,
    key: impl Into<PropertyKey>,
) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(&key.into())
}

/// Like [`own_property`], but it looks along the prototypes too.
pub(crate) fn inherited_property(
    object: &JsObject,
    key: impl Into<PropertyKey>,
) -> Option<PropertyDescriptor> {
    let key = key.into();
    prototypes(object).find_map(|link| own_property(&link, key.clone()))
}

/// `object`, and then each of its prototypes.
pub(crate) fn prototypes(object: &JsObject) -> impl Iterator<Item = JsObject> + use<> {
    std::iter::successors(Some(object.clone()), JsObject::prototype)
}

/// A function object with this `name` and `length`.
pub(crate) fn named(
    name: &str,
    length: usize,
    body: NativeFunction,
    context: &Context,
) -> JsObject {
    FunctionObjectBuilder::new(context.realm(), body)
        .name(name)
        .length(length)
        .build()
        .into()
}

/// The argument at `index`, as text.
pub(crate) fn text(arguments: &[JsValue], index: usize, context: &mut Context) -> JsResult<String> {
    Ok(arguments
        .get_or_undefined(index)
        .to_string(context)?
        .to_std_string_lossy())
}

/// The elements of an array.
pub(crate) fn elements(array: &JsValue, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let array = JsArray::from_object(array.to_object(context)?)?;
    (0..array.length(context)?)
        .map(|index| array.get(index, context))
        .collect()
}
