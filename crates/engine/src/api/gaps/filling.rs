//! `Array.prototype.fill`, which lessons and quizzes use to keep the thread busy. To Boa it is
//! one instruction however long it takes, and the steps of a run decide how often it is replayed.

use crate::env::Env;
use crate::natives::{own_property, replace_method};
use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction, js_string};

/// Boa takes at least the time of this many instructions to fill an item.
const STEPS_PER_ITEM: u64 = 4;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let prototype = context.intrinsics().constructors().array().prototype();
    replace_method(&prototype, "fill", context, |original| {
        NativeFunction::from_copy_closure_with_captures(fill, original)
    })
}

fn fill(
    this: &JsValue,
    arguments: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let length = |list| {
        own_property(&list, js_string!("length"))?
            .value()?
            .as_number()
    };
    // With a start or an end, it may fill very few.
    if let Some(length) = this
        .as_object()
        .and_then(length)
        .filter(|_| arguments.len() < 2)
    {
        Env::of(context).charge(STEPS_PER_ITEM.saturating_mul(length as u64));
    }
    original.call(this, arguments, context)
}
