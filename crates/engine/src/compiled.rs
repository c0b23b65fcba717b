//! Our own JavaScript, compiled once on each thread and then used by every run there.
//!
//! Boa takes ten times longer to compile the page's scripts than to run a lesson's program.
//! Compiled code holds no state, so runs can share it. But Boa ties a script to one realm, the
//! set of built-ins and globals of one run, and has no call that moves it to another.
//!
//! So each script is compiled in a spare realm, and begins with `eval("")`. Boa asks the host
//! before any `eval`, and [`enter_destination`] takes that chance to change the running script's
//! realm. The function that the script then makes belongs wholly to the run that asked for it.

use boa_engine::realm::Realm;
use boa_engine::{Context, JsObject, JsResult, Script, Source};
use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::path::Path;

#[derive(Default)]
struct Library {
    /// No program runs in it, so no program's `const` can hide a built-in from our scripts.
    spare_realm: Option<Realm>,
    /// By the address and length of their code.
    scripts: HashMap<*const str, Script>,
}

thread_local! {
    /// When a thread ends, Boa frees its whole heap, perhaps before this could be dropped.
    static LIBRARY: RefCell<ManuallyDrop<Library>> = RefCell::default();
}

/// The realm that the script which is starting should move to.
struct Destination(Realm);

/// A strict function of this run, with `parameters` and the body `code`. Stack traces know it
/// by `path`.
pub(crate) fn function(
    parameters: &str,
    code: &'static str,
    path: Option<&Path>,
    context: &mut Context,
) -> JsResult<JsObject> {
    let script = LIBRARY.with_borrow_mut(|library| {
        if let Some(script) = library.scripts.get(&std::ptr::from_ref(code)) {
            return Ok(script.clone());
        }
        let text = format!("\"use strict\";eval(\"\"),function({parameters}){{{code}\n}}");
        let script = library.parse(&text, path, context)?;
        library.scripts.insert(code, script.clone());
        JsResult::Ok(script)
    })?;
    context.insert_data(Destination(context.realm().clone()));
    let function = script.evaluate(context);
    // A run that is out of steps never gets as far as the `eval`.
    context.remove_data::<Destination>();
    function?.to_object(context)
}

/// Call it whenever Boa is about to compile a string.
pub(crate) fn enter_destination(context: &mut Context) {
    if let Some(destination) = context.remove_data::<Destination>() {
        context.enter_realm(destination.0);
    }
}

impl Library {
    fn parse(
        &mut self,
        text: &str,
        path: Option<&Path>,
        context: &mut Context,
    ) -> JsResult<Script> {
        let spare_realm = match &self.spare_realm {
            Some(realm) => realm,
            None => self.spare_realm.insert(context.create_realm()?),
        };
        let own_realm = context.enter_realm(spare_realm.clone());
        // The names in a parsed script mean something only to the context that parsed it.
        let script = Script::parse(Source::from_reader(text.as_bytes(), path), None, context)
            .and_then(|script| script.codeblock(context).map(|_| script));
        context.enter_realm(own_realm);
        script
    }
}
