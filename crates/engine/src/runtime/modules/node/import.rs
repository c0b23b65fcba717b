//! What `import` finds under Node: ES modules, and other kinds of file wrapped as ES modules.

use super::{common_js, export_names};
use crate::api::node::resolve::{self, Format};
use crate::api::node::{builtins, coded, members, refuse_members};
use crate::env::Env;
use crate::runtime::Runtime;
use crate::{compiled, files};
use boa_engine::builtins::promise::PromiseState;
use boa_engine::module::SyntheticModuleInitializer;
use boa_engine::object::builtins::JsPromise;
use boa_engine::property::PropertyKey;
use boa_engine::{
    Context, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, Module, NativeFunction,
    js_string,
};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The modules by their keys: a file's path, or `node:` and a name.
#[derive(Default)]
pub(crate) struct Imports {
    /// What each module imports, in the order of its source.
    pub dependencies: RefCell<HashMap<String, Vec<String>>>,
    /// For each module whose linking has begun, a promise that it has ended.
    pub linked: RefCell<HashMap<String, JsPromise>>,
    /// The modules that `require` has run.
    pub required: RefCell<HashSet<String>>,
}

/// Loads a module for an `import` statement in the file `from`.
pub(crate) fn load_import(
    specifier: &str,
    as_json: bool,
    from: &str,
    context: &mut Context,
) -> JsResult<Module> {
    let (key, module) = load(specifier, as_json, from, context)?;
    let runtime = Runtime::of(context);
    let mut dependencies = runtime.modules.imports.dependencies.borrow_mut();
    dependencies.entry(from.to_string()).or_default().push(key);
    Ok(module)
}

/// Fills in `import.meta`.
pub(crate) fn describe_module(meta: &JsObject, path: &str, context: &mut Context) -> JsResult<()> {
    let members: [(&str, JsValue); 4] = [
        ("dirname", JsString::from(files::folder_of(path)).into()),
        ("filename", JsString::from(path).into()),
        (
            "main",
            (path == files::main_path(&Runtime::of(context).program)).into(),
        ),
        ("url", JsString::from(format!("file://{path}")).into()),
    ];
    for (name, value) in members {
        meta.create_data_property(JsString::from(name), value, context)?;
    }
    refuse_members(meta, "import.meta", "resolve", context);
    Ok(())
}

/// The key of the module that `specifier` means in the file `from`, and the module.
pub(super) fn load(
    specifier: &str,
    as_json: bool,
    from: &str,
    context: &mut Context,
) -> JsResult<(String, Module)> {
    let runtime = Runtime::of(context);
    if let Some(name) = builtins::name_in(specifier) {
        let key = format!("node:{name}");
        let module = runtime.module_once(&key, || from_builtin(name, context))?;
        return Ok((key, module));
    }
    let env = Env::of(context);
    let (path, code) = resolve::for_import(&env, specifier, from, context)?;
    let format = resolve::format_of(&runtime.program, &path, code);
    if as_json != (format == Format::Json) {
        let (code, fault) = if as_json {
            (
                "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE",
                "is not of type \"json\"",
            )
        } else {
            (
                "ERR_IMPORT_ATTRIBUTE_MISSING",
                "needs an import attribute of \"type: json\"",
            )
        };
        let message = format!("Module \"file://{path}\" {fault}");
        return Err(coded(JsNativeError::typ(), code, message, context));
    }
    let module = runtime.module_once(&path, || match format {
        Format::Module => runtime.parse_module(&path, code, context),
        Format::CommonJs => from_common_js(&path, code, context),
        Format::Json => {
            let value = common_js::load(&path, code, context)?;
            Ok(Module::from_value_as_default(value, context))
        }
    })?;
    Ok((path, module))
}

/// `require` of an ES module, which runs it at once.
pub(super) fn require_module(path: &str, context: &mut Context) -> JsResult<JsValue> {
    // Boa leaves values on its stack when it runs a module, which would shift the arguments
    // of the program's next call. Returning from a JavaScript function clears them.
    const IN_OWN_FRAME: compiled::Function = compiled::Function {
        parameters: "run",
        body: "const result = run(); return result;",
        path: None,
    };
    let in_own_frame = IN_OWN_FRAME.instantiate(context)?;
    let run = NativeFunction::from_copy_closure_with_captures(
        |_, _, path: &String, context| exports_of_module(path, context),
        path.to_string(),
    );
    let run = run.to_js_function(context.realm()).into();
    in_own_frame.call(&JsValue::undefined(), &[run], context)
}

fn exports_of_module(path: &str, context: &mut Context) -> JsResult<JsValue> {
    let runtime = Runtime::of(context);
    let (_, mut module) = load(path, false, path, context)?;
    evaluate_at_once(&runtime, &module, context)?;
    super::dynamic_import::mark_linked(path, context)?;
    runtime
        .modules
        .imports
        .required
        .borrow_mut()
        .insert(path.to_string());
    let namespace = module.namespace(context);
    if namespace.has_property(js_string!("module.exports"), context)? {
        return namespace.get(js_string!("module.exports"), context);
    }
    if namespace.has_property(js_string!("default"), context)? {
        // Node adds `__esModule`, which tells transpiled code that `default` is a true default export.
        let marked = format!(
            "export * from {path:?}; export {{ default }} from {path:?}; export const __esModule = true;"
        );
        module = runtime.parse_module(&format!("{path}?required"), &marked, context)?;
        evaluate_at_once(&runtime, &module, context)?;
    }
    Ok(module.namespace(context).into())
}

fn evaluate_at_once(runtime: &Runtime, module: &Module, context: &mut Context) -> JsResult<()> {
    runtime.load_dependencies(module, context)?;
    module.link(context)?;
    let evaluated = runtime.evaluate_module(module, context)?;
    match evaluated.state() {
        PromiseState::Fulfilled(_) => Ok(()),
        PromiseState::Rejected(error) => Err(JsError::from_opaque(error)),
        PromiseState::Pending => {
            Err(runtime.refuse("`require` of a module that has a top-level `await`"))
        }
    }
}

fn from_builtin(name: &str, context: &mut Context) -> JsResult<Module> {
    let exports = builtins::load(name, context)?.to_object(context)?;
    let keys = exports.own_property_keys(context)?;
    let mut names = vec![js_string!("default")];
    names.extend(keys.iter().filter_map(|key| match key {
        PropertyKey::String(name) => Some(name.clone()),
        _ => None,
    }));
    let fill = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |module, (exports, names): &(JsObject, Vec<JsString>), context| {
            module.set_export(&names[0], exports.clone().into())?;
            for name in &names[1..] {
                module.set_export(name, members::exported(exports, name, context)?)?;
            }
            Ok(())
        },
        (exports, names.clone()),
    );
    Ok(Module::synthetic(&names, fill, None, None, context))
}

fn from_common_js(path: &str, code: &str, context: &mut Context) -> JsResult<Module> {
    let Some(mut names) = export_names::find(code) else {
        let what = "`import` of a CommonJS file that passes on another file's exports";
        return Err(Runtime::of(context).refuse(what));
    };
    const WHOLE: [&str; 2] = ["default", "module.exports"];
    names.append(&mut BTreeSet::from(WHOLE.map(String::from)));
    let names: Vec<JsString> = names.into_iter().map(JsString::from).collect();
    let run = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |module, (path, code, names): &(String, String, Vec<JsString>), context| {
            let exports = common_js::load(path, code, context)
                .inspect_err(|_| Runtime::of(context).note_thrower(path))?;
            for name in names {
                let value = match exports.as_object() {
                    _ if WHOLE.iter().any(|whole| name == whole) => exports.clone(),
                    Some(exports) => exports.get(name.clone(), context)?,
                    None => JsValue::undefined(),
                };
                module.set_export(name, value)?;
            }
            Ok(())
        },
        (path.to_string(), code.to_string(), names.clone()),
    );
    Ok(Module::synthetic(&names, run, None, None, context))
}
