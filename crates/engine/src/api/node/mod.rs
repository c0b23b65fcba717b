//! The parts of Node that nearly every Node program touches: `process.nextTick`, the
//! CommonJS wrapper, and the end of the process.

use super::{notify, require_callback};
use crate::runtime::{Job, Runtime, define, function};
use crate::trace::JobKind;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, js_string};

pub(super) fn install(context: &mut Context) {
    let process = JsObject::with_object_proto(context.intrinsics());
    define(
        &process,
        "nextTick",
        function("nextTick", next_tick, context),
    );
    define(&context.global_object(), "process", process);
}

/// Calls the main program, which has been compiled into a CommonJS wrapper.
pub(crate) fn run_common_js_main(main: &JsObject, context: &mut Context) -> JsResult<()> {
    let exports = JsObject::with_object_proto(context.intrinsics());
    let module = JsObject::with_object_proto(context.intrinsics());
    module.set(js_string!("exports"), exports.clone(), true, context)?;
    let require = function(
        "require",
        |_, _, context| Err(Runtime::of(context).refuse("`require`")),
        context,
    );
    let arguments = [
        exports.clone().into(),
        require.into(),
        module.into(),
        js_string!("/main.cjs").into(),
        js_string!("/").into(),
    ];
    main.call(&exports.into(), &arguments, context).map(drop)
}

/// Follows the last turn of the loop. A `beforeExit` listener can start it again.
pub(crate) fn exit(runtime: &Runtime, context: &mut Context) {
    let event_loop = &runtime.event_loop;
    while runtime.check_running().is_ok() {
        runtime.in_frame(context, |context| notify("beforeExit", &[], context));
        event_loop.clean_up(context);
        if !event_loop.is_alive() {
            let unfinished = runtime.main_module_is_pending();
            let code = if unfinished {
                13.into()
            } else {
                JsValue::undefined()
            };
            runtime.in_frame(context, |context| notify("exit", &[code], context));
            return event_loop.run_microtasks(context);
        }
        event_loop.run_until_idle(context);
    }
}

/// Ends the process after an uncaught error.
pub(crate) fn die(runtime: &Runtime, context: &mut Context) -> JsError {
    // An error in an `exit` listener changes nothing now.
    let _ = notify("exit", &[1.into()], context);
    runtime.halt()
}

/// Node's error for a callback that is not a function.
pub(super) fn not_a_callback(value: &JsValue, context: &mut Context) -> JsResult<JsError> {
    let received = super::console::format(std::slice::from_ref(value), context)?;
    let message =
        format!("The \"callback\" argument must be of type function. Received {received}");
    let error = JsNativeError::typ()
        .with_message(message)
        .into_opaque(context);
    error.set(
        js_string!("code"),
        js_string!("ERR_INVALID_ARG_TYPE"),
        true,
        context,
    )?;
    Ok(JsError::from_opaque(error.into()))
}

fn next_tick(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    let callback = require_callback("nextTick", arguments.get_or_undefined(0), context)?;
    let call = Job::call(
        callback.clone(),
        JsValue::undefined(),
        arguments[1..].to_vec(),
    );
    let id = runtime.event_loop.queue_tick(Job::Small(call));
    runtime.describe(id, || JobKind::NextTick, Some(&callback), context);
    Ok(JsValue::undefined())
}
