//! Built-ins that V8 has, and Boa lacks or does differently.

use crate::runtime::Runtime;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsObject, JsString, NativeFunction};

/// Makes it end the run to so much as look at these members of `owner`.
pub(super) fn refuse_members(
    owner: &JsObject,
    owner_name: &'static str,
    members: &[&'static str],
    context: &Context,
) {
    let program = &Runtime::of(context).program;
    for &member in members.iter().filter(|member| program.mentions(member)) {
        let refuse = NativeFunction::from_copy_closure(move |_, _, context| {
            Err(Runtime::of(context).refuse(format!("`{owner_name}.{member}`")))
        });
        let getter = FunctionObjectBuilder::new(context.realm(), refuse).build();
        let setter = owner
            .borrow()
            .properties()
            .get(&JsString::from(member).into())
            .and_then(|property| property.set().cloned());
        let property = PropertyDescriptor::builder()
            .get(getter)
            .set(setter.unwrap_or_default())
            .enumerable(false)
            .configurable(true);
        owner.insert_property(JsString::from(member), property);
    }
}
