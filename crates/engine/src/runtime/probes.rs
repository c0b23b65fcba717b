//! The functions behind the probes that `source/basic_probes.rs` and `source/corrections/` insert.

use super::hooks::{Delegate, return_was_rejected};
use super::tracing::current_function;
use super::{Runtime, watcher};
use crate::natives::{define, function, inherited_property, own_property, replace_method};
use crate::{api, source, wording};
use boa_engine::builtins::promise::PromiseState;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::object::builtins::JsPromise;
use boa_engine::property::PropertyDescriptor;
use boa_engine::value::Numeric;
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string,
};
use std::time::Duration;

/// Above this, adding one to a number no longer changes it.
const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let probes: [(&str, NativeFunctionPointer); 16] = [
        ("$$depth", check_depth),
        ("$$caught", notice_caught),
        ("$$rewording", api::keep_first_message),
        ("$$second", |_, arguments, _| {
            Ok(arguments.get_or_undefined(1).clone())
        }),
        ("$$refuse", |_, arguments, context| {
            Err(Runtime::of(context)
                .refuse(api::string_of(arguments.get_or_undefined(0), context)?))
        }),
        ("$$count", finish_counting),
        ("$$await", mark_await),
        ("$$delegate", watch_delegate),
        ("$$openLoop", |_, arguments, context| {
            api::call_script("open-loop.js", arguments, context)
        }),
        ("$$watchItems", |_, arguments, context| {
            api::call_script("watch-items.js", arguments, context)
        }),
        ("$$stayDone", |_, arguments, context| {
            api::call_script("stay-done.js", arguments, context)
        }),
        ("$$stayDoneKey", stay_done_key),
        ("$$scope", check_scope),
        ("$$awaited", awaited),
        ("$$power", power),
        ("$$exponent", exponent),
    ];
    for (name, probe) in probes {
        define(
            &context.global_object(),
            name,
            function(name, probe, context),
        );
    }
    hide_probes_from_to_string(context)
}

impl Runtime {
    /// Throws if the function that has just been called does not fit on the call stack.
    pub(super) fn check_depth(&self, context: &Context) -> JsResult<()> {
        self.pulse.beat();
        if !crate::call_guard::has_room() {
            return Err(self.overflow(event_loop::Overflow));
        }
        // Real stacks hold a different number of frames from run to run.
        let depth = watcher::depth(context) + 37 * self.options.variation.min(9) as usize;
        self.event_loop
            .room_for(depth.saturating_sub(self.frames_pushed()))
            .map_err(|overflow| self.overflow(overflow))
    }
}

fn check_depth(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Runtime::of(context).check_depth(context)?;
    Ok(JsValue::undefined())
}

fn notice_caught(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    wording::notice(arguments.get_or_undefined(0), context);
    Ok(JsValue::undefined())
}

/// `(counter, limit, direction, inclusive)`: the counter's value after the last turn.
fn finish_counting(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let number = |index| {
        arguments
            .get_or_undefined(index)
            .as_number()
            .filter(|n| n.abs() < MAX_SAFE_INTEGER)
    };
    let (Some(counter), Some(limit), Some(direction)) =
        (number(0).filter(|n| n.fract() == 0.0), number(1), number(2))
    else {
        return Ok(arguments.get_or_undefined(0).clone());
    };
    let distance = (limit - counter) * direction;
    let inclusive = arguments.get_or_undefined(3).to_boolean();
    let turns = if inclusive {
        distance.floor() + 1.0
    } else {
        distance.ceil()
    }
    .max(0.0);
    let runtime = Runtime::of(context);
    runtime.enter_host(context)?;
    // The first turn has been taken already.
    runtime.work(Duration::from_nanos(turns as u64 + 1), context);
    if turns > 0.0 {
        runtime.watch(|watcher| watcher.skip_turns(turns as u64));
    }
    Ok((counter + turns * direction).into())
}

/// `(value)`: what an `await` of it gave, once that is over.
fn awaited(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = arguments.get_or_undefined(0);
    let is_thenable = |object: &JsObject| inherited_property(object, js_string!("then")).is_some();
    let Some(thenable) = value.as_object().filter(is_thenable) else {
        return Ok(value.clone());
    };
    match JsPromise::from_object(thenable).map(|promise| promise.state()) {
        Ok(PromiseState::Fulfilled(result)) => Ok(result),
        // The `return` has turned into an error, so there is no result.
        Ok(_) => Ok(JsValue::undefined()),
        Err(_) => Err(Runtime::of(context)
            .refuse("an async generator that returns a thenable through a `finally` with a `try`")),
    }
}

/// `(object)`, which follows `with`.
fn check_scope(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = arguments.get_or_undefined(0);
    let sees_lookups = |object: JsObject| {
        let hidden = own_property(&object, JsSymbol::unscopables());
        object.is::<Proxy>() || hidden.is_some_and(|hidden| hidden.is_accessor_descriptor())
    };
    if value.as_object().is_some_and(sees_lookups) {
        return Err(Runtime::of(context).refuse("`with` on an object that watches its lookups"));
    }
    Ok(value.clone())
}

/// `(base, exponent)`: what `**` gives.
fn power(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let base = arguments.get_or_undefined(0).to_numeric(context)?;
    let exponent = arguments.get_or_undefined(1).to_numeric(context)?;
    match (base, exponent) {
        // Rust says that 1 to any power is 1.
        (Numeric::Number(base), Numeric::Number(exponent))
            if base.abs() == 1.0 && !exponent.is_finite() =>
        {
            Ok(JsValue::nan())
        }
        (Numeric::Number(base), Numeric::Number(exponent)) => Ok(base.powf(exponent).into()),
        (base, exponent) => JsValue::from(base).pow(&exponent.into(), context),
    }
}

/// `(value)`: an object that turns into the same number, for the right side of `**=`.
fn exponent(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let convert = |_: &JsValue, _: &[JsValue], value: &JsValue, context: &mut Context| match value
        .to_numeric(
        context,
    )? {
        Numeric::Number(number) if number.is_nan() => {
            Err(Runtime::of(context).refuse("`**=` with an exponent that is not a number"))
        }
        number => Ok(number.into()),
    };
    let value = arguments.get_or_undefined(0).clone();
    let value_of = NativeFunction::from_copy_closure_with_captures(convert, value);
    let holder = JsObject::with_null_proto();
    define(&holder, "valueOf", value_of.to_js_function(context.realm()));
    Ok(holder.into())
}

/// `(line, operand)`: gives the operand back.
fn mark_await(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let line = arguments.get_or_undefined(0).to_u32(context)?;
    Runtime::of(context).with_trace(|trace| trace.mark_await(current_function(context), line));
    Ok(arguments.get_or_undefined(1).clone())
}

/// `(iterable)`: the same values, from an iterator that tells us when it is closed.
fn watch_delegate(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let closing: NativeFunctionPointer = |_, _, context| {
        Runtime::of(context).hooks.delegate.set(Delegate::Closing);
        Ok(JsValue::undefined())
    };
    let arguments = [
        arguments.get_or_undefined(0).clone(),
        function("closing", closing, context).into(),
        function("returnWasRejected", return_was_rejected, context).into(),
    ];
    api::call_script("delegate.js", &arguments, context)
}

fn hide_probes_from_to_string(context: &mut Context) -> JsResult<()> {
    let prototype = context.intrinsics().constructors().function().prototype();
    replace_method(&prototype, "toString", context, |original| {
        NativeFunction::from_copy_closure_with_captures(
            |this, arguments, original: &JsObject, context| {
                // Boa does not keep the source of a class.
                if this
                    .as_object()
                    .is_some_and(|function| api::is_class(&function))
                {
                    return Err(Runtime::of(context).refuse("the source text of a class"));
                }
                let text = original
                    .call(this, arguments, context)?
                    .to_string(context)?;
                Ok(JsString::from(source::strip_probes(&text.to_std_string_lossy())).into())
            },
            original,
        )
    })
}

/// The key of a getter on every object, which gives what `$$stayDone` makes of that object.
fn stay_done_key(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    thread_local!(static KEY: Option<boa_engine::JsSymbol> = boa_engine::JsSymbol::new(Some("$$stayDone".into())));
    let key = KEY.with(Clone::clone).expect("there are symbols to spare");
    let prototype = context.intrinsics().constructors().object().prototype();
    if own_property(&prototype, key.clone()).is_none() {
        let get: NativeFunctionPointer = |this, _, context| match this.as_object() {
            Some(object) if !object.is_array() => {
                api::call_script("stay-done.js", std::slice::from_ref(this), context)
            }
            _ => Ok(this.clone()),
        };
        let getter = PropertyDescriptor::builder()
            .get(function("$$stayDone", get, context))
            .set(JsValue::undefined());
        prototype.insert_property(key.clone(), getter.enumerable(false).configurable(true));
    }
    Ok(key.into())
}
