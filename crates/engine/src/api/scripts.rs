//! Loads the APIs that are written in JavaScript. Each is a CommonJS file under `js/`.

use super::host;
use crate::compiled;
use crate::env::Env;
use crate::natives::{function, text};
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue, js_string};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

macro_rules! scripts {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../js/", $name))),)*] };
}

/// File names are unique, so `require` goes by the last part of a path.
const SCRIPTS: &[(&str, &str)] = scripts![
    "browser/activation.js",
    "browser/attributes.js",
    "browser/class-list.js",
    "browser/controls.js",
    "browser/current-event.js",
    "browser/dataset.js",
    "browser/document.js",
    "browser/frames.js",
    "browser/idle.js",
    "browser/inline-handlers.js",
    "browser/keyboard-events.js",
    "browser/listening.js",
    "browser/lists.js",
    "browser/missing-element.js",
    "browser/mutations.js",
    "browser/page-load.js",
    "browser/press.js",
    "browser/scheduler.js",
    "browser/storage.js",
    "browser/style.js",
    "browser/task-signals.js",
    "browser/text.js",
    "browser/tree.js",
    "browser/ui-events.js",
    "browser/user.js",
    "browser/window-errors.js",
    "browser/window.js",
    "browser/xhr.js",
    "gaps/built-ins.js",
    "gaps/from-async.js",
    "gaps/iterators.js",
    "gaps/locale.js",
    "gaps/open-loop.js",
    "gaps/resources.js",
    "gaps/stay-done.js",
    "gaps/user-timing.js",
    "gaps/watch-items.js",
    "gaps/window-class.js",
    "web/abort.js",
    "web/base64.js",
    "web/custom-event.js",
    "web/dom-exception.js",
    "web/event-target.js",
    "web/events.js",
    "web/fetch.js",
    "web/handlers.js",
    "web/headers.js",
    "web/interfaces.js",
    "web/messages.js",
    "web/navigator.js",
    "web/node-fetch.js",
    "web/node-ports.js",
    "web/pairs.js",
    "web/response.js",
    "web/status-text.js",
    "web/structured-clone.js",
    "web/unmodelled.js",
    "web/url.js",
    "web/web-errors.js",
    "delegate.js",
    "scenario.js",
    "node/abort-error.js",
    "node/assert.js",
    "node/async-hooks.js",
    "node/buffer.js",
    "node/crypto.js",
    "node/deep-equal.js",
    "node/disk-changes.js",
    "node/disk.js",
    "node/emitter-promises.js",
    "node/emitter.js",
    "node/fs.js",
    "node/path.js",
    "node/process.js",
    "node/read-stream.js",
    "node/small-modules.js",
    "node/thread-pool.js",
    "node/timers-promises.js",
    "node/util.js",
];

/// The `module` object of each script that has been loaded.
#[derive(Default)]
struct Loaded(RefCell<HashMap<&'static str, JsObject>>);

/// What the script at `path` exports. It runs the first time that it is asked for.
pub(crate) fn load(path: &str, context: &mut Context) -> JsResult<JsValue> {
    let env = Env::of(context);
    let Some((name, code)) = find(path) else {
        return Err(JsNativeError::error()
            .with_message(format!("no host script is named {path}"))
            .into());
    };
    let loaded = env.state::<Loaded>().0.borrow().get(name).cloned();
    if let Some(module) = loaded {
        return module.get(js_string!("exports"), context);
    }

    let module = JsObject::with_object_proto(context.intrinsics());
    env.state::<Loaded>()
        .0
        .borrow_mut()
        .insert(name, module.clone());
    if name == "host.js" {
        module.set(
            js_string!("exports"),
            host::primitives(context)?,
            true,
            context,
        )?;
    } else if name == "binding.js" {
        let binding = super::node::binding(context)?;
        module.set(js_string!("exports"), binding, true, context)?;
    } else {
        module.set(
            js_string!("exports"),
            JsObject::with_object_proto(context.intrinsics()),
            true,
            context,
        )?;
        let script = compiled::Function {
            parameters: "require, module",
            body: code,
            path: Some(name),
        };
        script.compile_ahead();
        let script = script.instantiate(context)?;
        let arguments = [
            function("require", require, context).into(),
            module.clone().into(),
        ];
        script.call(&JsValue::undefined(), &arguments, context)?;
    }
    module.get(js_string!("exports"), context)
}

/// The path and code of the script that `path` names. Those in Rust have no code.
fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let file_name = path.rsplit('/').next()?;
    let is_named = |(name, _): &(&str, &str)| {
        let folder = name.strip_suffix(file_name);
        folder.is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
    };
    let in_rust = [("host.js", ""), ("binding.js", "")];
    SCRIPTS.iter().copied().chain(in_rust).find(is_named)
}

/// `(path, name)`: whether a script could define a member of this name, since its code holds the
/// name other than after a dot. This is far quicker than loading it.
pub(super) fn mentions(
    _: &JsValue,
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let (path, word) = (text(arguments, 0, context)?, text(arguments, 1, context)?);
    let code = find(&path).map_or("", |(_, code)| code);
    let is_part_of_a_name = |sign: char| sign.is_ascii_alphanumeric();
    let stands_alone = |(start, _): (usize, &str)| {
        let (before, after) = (&code[..start], &code[start + word.len()..]);
        !before.ends_with(|sign| sign == '.' || is_part_of_a_name(sign))
            && !after.starts_with(is_part_of_a_name)
    };
    Ok(code.match_indices(&word).any(stands_alone).into())
}

/// Whether code that Boa knows by `path` is one of these scripts.
pub(super) fn is_script(path: &Path) -> bool {
    SCRIPTS.iter().any(|(name, _)| Path::new(name) == path)
}

/// Calls the function that the script at `path` exports.
pub(crate) fn call_script(
    path: &str,
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    load(path, context)?
        .to_object(context)?
        .call(&JsValue::undefined(), arguments, context)
}

fn require(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let path = arguments.get_or_undefined(0).to_string(context)?;
    load(&path.to_std_string_lossy(), context)
}
