//! `import()` under Node. Node reads the files at once, but its loader is made of async
//! functions, so the module runs and the promise settles a fixed number of ticks later.
//! The numbers were measured on Node 24.16 against a chain of microtasks.

use super::import;
use crate::env::{Scheduler, Steps};
use crate::natives::{define, function};
use crate::runtime::Runtime;
use crate::source;
use boa_engine::builtins::promise::{PromiseState, ResolvingFunctions};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{
    Context, JsArgs, JsError, JsObject, JsResult, JsValue, Module, NativeFunction, js_string,
};
use oxc_ast::ast::ImportExpression;
use oxc_ast_visit::{Visit, walk};
use std::collections::HashSet;

/// How many ticks the promise takes to settle once the loader knows the outcome.
pub(crate) const TICKS_TO_ANSWER: u32 = 4;

/// Ticks that linking takes for each level of imports.
const TICKS_PER_LEVEL: u32 = 2;

/// Turns each `import(…)` into a call of ours, since Boa's takes a different number of ticks.
pub(crate) fn redirect_imports(code: String, module: bool, context: &Context) -> String {
    struct Finder(Vec<u32>);
    impl<'a> Visit<'a> for Finder {
        fn visit_import_expression(&mut self, expression: &ImportExpression<'a>) {
            self.0.push(expression.span.start);
            walk::walk_import_expression(self, expression);
        }
    }
    // This only saves a second parse: code without the keyword has nothing to find.
    if !code.contains("import") {
        return code;
    }
    source::rewrite(&code, module, |program, edits| {
        let mut imports = Finder(Vec::new());
        imports.visit_program(program);
        if !imports.0.is_empty() {
            let loader = JsObject::with_null_proto();
            let import = function("import", dynamic_import, context);
            define(&loader, "import", import);
            define(&context.global_object(), "$$loader", loader);
        }
        for start in imports.0 {
            edits.insert(start, "$$loader.");
        }
    })
}

/// Notes that the module `key`, and all that it imports, need no more linking.
pub(crate) fn mark_linked(key: &str, context: &mut Context) -> JsResult<()> {
    let runtime = Runtime::of(context);
    let mut graph = HashSet::new();
    levels(&runtime, key, &mut graph);
    let done = JsPromise::resolve(JsValue::undefined(), context)?;
    let mut linked = runtime.modules.imports.linked.borrow_mut();
    linked.extend(graph.into_iter().map(|key| (key, done.clone())));
    Ok(())
}

/// Runs `steps` in the last of a chain of `ticks` microtasks.
pub(crate) fn after_ticks(ticks: u32, label: &'static str, steps: Steps, context: &Context) {
    let next: Steps = if ticks <= 1 {
        steps
    } else {
        Box::new(move |context| {
            after_ticks(ticks - 1, label, steps, context);
            Ok(())
        })
    };
    Runtime::of(context).queue_microtask(next, label, context);
}

fn dynamic_import(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    runtime.enter_host(context)?;
    let (promise, answer) = JsPromise::new_pending(context);
    match load(&runtime, arguments, context) {
        Err(error) => answer_later(Err(error), answer, context),
        // After `require`, there is no linking or running left to wait for.
        Ok((key, module)) if runtime.modules.imports.required.borrow().contains(&key) => {
            let steps = move |context: &mut Context| hand_over((module, answer), context);
            runtime.queue_microtask(Box::new(steps), "import()", context);
        }
        Ok((key, module)) => {
            let start = move |context: &mut Context| {
                let linked = link(&Runtime::of(context), key, &module, context);
                when_done(&linked, evaluate, (module, answer), context)
            };
            runtime.queue_microtask(Box::new(start), "import()", context);
        }
    }
    runtime.check_running().map(|()| promise.into())
}

/// `(specifier, { with: { type } })`
fn load(
    runtime: &Runtime,
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<(String, Module)> {
    let specifier = arguments.get_or_undefined(0).to_string(context)?;
    let as_json = asks_for_json(arguments.get_or_undefined(1), context)?;
    let from = runtime.running_file(context);
    let (key, module) = import::load(&specifier.to_std_string_lossy(), as_json, &from, context)?;
    runtime.load_dependencies(&module, context)?;
    Ok((key, module))
}

/// Reads the options of an `import()`, of which we know only `{ with: { type: "json" } }`.
fn asks_for_json(options: &JsValue, context: &mut Context) -> JsResult<bool> {
    let unknown = |context: &Context| Runtime::of(context).refuse("these options of `import()`");
    let attributes = match options.as_object() {
        Some(options) => options.get(js_string!("with"), context)?,
        None if options.is_undefined() => return Ok(false),
        None => return Err(unknown(context)),
    };
    if attributes.is_undefined() {
        return Ok(false);
    }
    let attributes = attributes.as_object().ok_or_else(|| unknown(context))?;
    match &attributes.own_property_keys(context)?[..] {
        [] => Ok(false),
        [key] if key.to_string() == "type" => {
            let kind = attributes.get(key.clone(), context)?.as_string();
            Ok(kind.ok_or_else(|| unknown(context))? == "json")
        }
        _ => Err(unknown(context)),
    }
}

/// A promise that the module is linked. Imports of one module share it.
fn link(runtime: &Runtime, key: String, module: &Module, context: &mut Context) -> JsPromise {
    let mut linked = runtime.modules.imports.linked.borrow_mut();
    if let Some(promise) = linked.get(&key) {
        return promise.clone();
    }
    let (promise, functions) = JsPromise::new_pending(context);
    linked.insert(key.clone(), promise.clone());
    let ticks = 1 + TICKS_PER_LEVEL * levels(runtime, &key, &mut HashSet::new());
    let module = module.clone();
    let finish = move |context: &mut Context| {
        let outcome = module
            .link(context)
            .and_then(|()| mark_linked(&key, context));
        settle(outcome.map(|()| JsValue::undefined()), &functions, context)
    };
    after_ticks(ticks, "import()", Box::new(finish), context);
    promise
}

/// How deep a walk of the imports from `key` goes, when it visits no module twice.
fn levels(runtime: &Runtime, key: &str, seen: &mut HashSet<String>) -> u32 {
    if !seen.insert(key.to_string()) {
        return 0;
    }
    let dependencies = runtime.modules.imports.dependencies.borrow();
    let below = dependencies.get(key).into_iter().flatten();
    1 + below
        .map(|key| levels(runtime, key, seen))
        .max()
        .unwrap_or(0)
}

/// The module that an `import()` is after, and the means of settling its promise.
type Request = (Module, ResolvingFunctions);

fn evaluate((module, answer): Request, context: &mut Context) -> JsResult<()> {
    let evaluated = Runtime::of(context).evaluate_module(&module, context)?;
    // A CommonJS file throws at once, where an ES module rejects a promise.
    if let (None, PromiseState::Rejected(error)) = (module.path(), evaluated.state()) {
        answer_later(Err(JsError::from_opaque(error)), answer, context);
        return Ok(());
    }
    when_done(&evaluated, hand_over, (module, answer), context)
}

fn hand_over((module, answer): Request, context: &mut Context) -> JsResult<()> {
    let namespace = module.namespace(context).into();
    answer_later(Ok(namespace), answer, context);
    Ok(())
}

/// Goes on to `next` when `stage` is fulfilled, or else fails the request.
fn when_done(
    stage: &JsPromise,
    next: fn(Request, &mut Context) -> JsResult<()>,
    request: Request,
    context: &mut Context,
) -> JsResult<()> {
    let [fulfilled, rejected] = [true, false].map(|is_fulfilled| {
        let react =
            move |_: &JsValue, values: &[JsValue], request: &Request, context: &mut Context| {
                if is_fulfilled {
                    next(request.clone(), context)?;
                } else {
                    let error = JsError::from_opaque(values.get_or_undefined(0).clone());
                    answer_later(Err(error), request.1.clone(), context);
                }
                Ok(JsValue::undefined())
            };
        NativeFunction::from_copy_closure_with_captures(react, request.clone())
            .to_js_function(context.realm())
    });
    stage
        .then(Some(fulfilled), Some(rejected), context)
        .map(drop)
}

fn answer_later(outcome: JsResult<JsValue>, functions: ResolvingFunctions, context: &Context) {
    let steps = move |context: &mut Context| settle(outcome, &functions, context);
    after_ticks(TICKS_TO_ANSWER, "import()", Box::new(steps), context);
}

fn settle(
    outcome: JsResult<JsValue>,
    functions: &ResolvingFunctions,
    context: &mut Context,
) -> JsResult<()> {
    let (function, value) = match outcome {
        Ok(value) => (&functions.resolve, value),
        Err(error) => (&functions.reject, error.into_opaque(context)?),
    };
    function
        .call(&JsValue::undefined(), &[value], context)
        .map(drop)
}
