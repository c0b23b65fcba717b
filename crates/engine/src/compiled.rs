//! Our own JavaScript, compiled once on each thread and then used by every run there.
//!
//! Boa takes ten times longer to compile the page's scripts than to run a lesson's program.
//! Compiled code holds no state, so runs can share it. But Boa ties a script to one realm, the
//! set of built-ins and globals of one run, and has no call that moves it to another.
//!
//! So each script is compiled in a spare context, and begins with `eval("")`. Boa asks the host
//! before any `eval`, and [`enter_destination`] takes that chance to change the running script's
//! realm. The function that the script then makes belongs wholly to the run that asked for it.

use crate::pool;
use crate::runtime::heap;
use boa_engine::context::time::FixedClock;
use boa_engine::module::IdleModuleLoader;
use boa_engine::optimizer::OptimizerOptions;
use boa_engine::realm::Realm;
use boa_engine::{Context, JsObject, JsResult, Script, Source};
use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::rc::Rc;

/// The text of a strict function.
#[derive(Clone, Copy)]
pub(crate) struct Function {
    pub parameters: &'static str,
    pub body: &'static str,
    /// Stack traces know it by this.
    pub path: Option<&'static str>,
}

#[derive(Default)]
struct Library {
    /// No program runs in it, so no program's `const` can hide a built-in from our scripts.
    spare: Option<Context>,
    /// By the address and length of their code.
    scripts: HashMap<*const str, Script>,
}

thread_local! {
    /// When a thread ends, Boa frees its whole heap, perhaps before this could be dropped.
    static LIBRARY: RefCell<ManuallyDrop<Library>> = RefCell::default();
}

/// The realm that the script which is starting should move to.
struct Destination(Realm);

impl Function {
    /// The prelude of a false rule.
    pub fn prelude(body: &'static str) -> Self {
        Self {
            parameters: "",
            body,
            path: None,
        }
    }
    /// Makes the function, as one of this run's own.
    pub fn instantiate(self, context: &mut Context) -> JsResult<JsObject> {
        let script = self.script()?;
        context.insert_data(Destination(context.realm().clone()));
        let function = script.evaluate(context);
        // A run that is out of steps never gets as far as the `eval`.
        context.remove_data::<Destination>();
        function?.to_object(context)
    }

    /// Has an idle thread compile it at the same time as this one. Replays are shared between
    /// threads, and each will want whatever the first run did.
    pub fn compile_ahead(self) {
        let body = std::ptr::from_ref(self.body);
        if !LIBRARY.with_borrow(|library| library.scripts.contains_key(&body)) {
            pool::warm_up(move || drop(self.script()));
        }
    }

    fn script(self) -> JsResult<Script> {
        LIBRARY.with_borrow_mut(|library| {
            if let Some(script) = library.scripts.get(&std::ptr::from_ref(self.body)) {
                return Ok(script.clone());
            }
            let script = self.compile(library.spare()?)?;
            library.scripts.insert(self.body, script.clone());
            Ok(script)
        })
    }

    fn compile(self, context: &mut Context) -> JsResult<Script> {
        let (parameters, body) = (self.parameters, self.body);
        let text = format!("\"use strict\";eval(\"\"),function({parameters}){{{body}\n}}");
        let source = Source::from_reader(text.as_bytes(), self.path.map(Path::new));
        let script = Script::parse(source, None, context)?;
        // The names in a parsed script mean something only to the context that parsed it.
        script.codeblock(context)?;
        Ok(script)
    }
}

/// Call it whenever Boa is about to compile a string.
pub(crate) fn enter_destination(context: &mut Context) {
    if let Some(destination) = context.remove_data::<Destination>() {
        context.enter_realm(destination.0);
    }
}

impl Library {
    fn spare(&mut self) -> JsResult<&mut Context> {
        match &mut self.spare {
            Some(context) => Ok(context),
            empty => {
                heap::prepare();
                let mut context = Context::builder()
                    .module_loader(Rc::new(IdleModuleLoader))
                    .clock(Rc::new(FixedClock::default()))
                    .build()?;
                // The optimizer has faults, which `api/gaps/` names.
                context.set_optimizer_options(OptimizerOptions::empty());
                Ok(empty.insert(context))
            }
        }
    }
}
