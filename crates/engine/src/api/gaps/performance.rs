//! The members of `performance` besides its clock. A proxy behind it hears of each name that a
//! program looks for, and gives our method or refuses the real one.

use super::members::{find, scripted};
use crate::api::real;
use crate::env::Env;
use crate::natives::{define, function, named};
use boa_engine::object::builtins::JsProxy;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

const USER_TIMING: [&str; 7] = [
    "clearMarks",
    "clearMeasures",
    "getEntries",
    "getEntriesByName",
    "getEntriesByType",
    "mark",
    "measure",
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let supplied = JsObject::with_object_proto(context.intrinsics());
    super::tag(&supplied, "Performance");
    let fallback = JsProxy::builder(supplied)
        .has(|_, trap, context| {
            Ok((real_name(trap, context).is_some() || !get(trap, context)?.is_undefined()).into())
        })
        .get(|_, trap, context| get(trap, context))
        .build(context)?;
    find("performance", context)?.set_prototype(Some(fallback.into()));
    Ok(())
}

/// The key of a trap `(target, key, …)`, if the real `performance` has such a member.
fn real_name(trap: &[JsValue], context: &Context) -> Option<&'static str> {
    let key = trap.get_or_undefined(1).as_string()?;
    real::members(Env::of(context).host(), "performance")
        .map(|member| member.name)
        .find(|name| key == *name)
}

fn get(trap: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let supplied = trap.get_or_undefined(0).to_object(context)?;
    let key = trap.get_or_undefined(1).to_property_key(context)?;
    if let Some(name) = real_name(trap, context)
        && !supplied.has_own_property(key.clone(), context)?
    {
        let member = if USER_TIMING.contains(&name) {
            named(
                name,
                0,
                scripted("user-timing.js", "performance", name),
                context,
            )
        } else if name == "constructor" {
            function(
                "Performance",
                |_, _, context| Err(Env::of(context).refuse("`Performance`")),
                context,
            )
        } else {
            return Err(Env::of(context).refuse(format!("`performance.{name}`")));
        };
        define(&supplied, name, member);
    }
    supplied.get(key, context)
}
