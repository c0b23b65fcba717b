//! `Math.random`, from a seed, so that a run can be replayed.

use crate::runtime::{Runtime, define, function};
use boa_engine::{Context, JsResult, JsValue};

pub(super) fn install(context: &mut Context) {
    let math = context.intrinsics().objects().math();
    define(&math, "random", function("random", random, context));
}

fn random(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    runtime.run.borrow_mut().used_random = true;
    let number = runtime.apis.random.borrow_mut().f64();
    Ok(number.into())
}
