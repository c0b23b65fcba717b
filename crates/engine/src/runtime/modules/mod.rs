//! Starts the program, as a script or a module, and finds what it imports in `files`.

mod node;

pub(super) use node::require_in;

use super::errors::reason;
use super::{Hooks, Job, Runtime};
use crate::env::Scheduler;
use crate::files;
use crate::source::{self, Problem};
use crate::{Detail, Stop, api};
use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::NativeAsyncJob;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::object::builtins::JsPromise;
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue, Module, Script, Source};
use event_loop::Host;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::pin::pin;
use std::rc::Rc;
use std::task::{self, Poll, Waker};
use std::time::Duration;

/// The path by which Boa knows the main program.
pub(super) const MAIN_PATH: &str = "<main>";

#[derive(Default)]
pub(super) struct Modules {
    /// By path or, for one of Node's own, by name.
    loaded: RefCell<HashMap<String, Module>>,
    /// While a module's imports are being fetched, the ones still to fetch.
    fetches: RefCell<Option<VecDeque<NativeAsyncJob>>>,
    /// The imported CommonJS files that have just thrown.
    throwers: RefCell<Vec<String>>,
    common_js: node::CommonJs,
    imports: node::Imports,
    /// The promise of the main module's evaluation.
    main: RefCell<Option<JsObject>>,
}

impl Modules {
    pub fn is_empty(&self) -> bool {
        self.loaded.borrow().is_empty()
    }
}

impl Runtime {
    /// Code that the program has built, with our probes and corrections.
    pub fn instrument_built(&self, code: &str) -> JsResult<String> {
        source::instrument_built(code, self.wording.is_replay).map_err(|what| self.refuse(what))
    }

    /// Compiles a CommonJS file into the function that Node would wrap it in.
    fn compile_common_js(
        &self,
        path: &str,
        code: &str,
        context: &mut Context,
    ) -> JsResult<JsObject> {
        let code = self.instrument(path, code, false)?;
        let code = node::redirect_imports(code, false, context);
        let code = code
            .strip_prefix("#!")
            .map_or(code.clone(), |rest| format!("//{rest}"));
        let wrapped =
            format!("(function (exports, require, module, __filename, __dirname) {{{code}\n}})");
        self.compile(path, &wrapped, context)?
            .evaluate(context)?
            .to_object(context)
    }

    /// Whether the main module is still stuck at a top-level `await`.
    pub fn main_module_is_pending(&self) -> bool {
        let main = self.modules.main.borrow().clone();
        let promise = main.and_then(|main| JsPromise::from_object(main).ok());
        promise.is_some_and(|promise| promise.state() == PromiseState::Pending)
    }

    pub(super) fn run_main(&self, context: &mut Context) -> JsResult<()> {
        api::before_main(context)?;
        let code = &self.program.code;
        if self.program.module {
            self.run_main_module(context)
        } else if self.host() == Host::Node {
            let main = self.compile_common_js(MAIN_PATH, code, context)?;
            node::run_common_js_main(&main, context)
        } else {
            self.run_main_script(context).map(drop)
        }
    }

    fn run_main_script(&self, context: &mut Context) -> JsResult<JsValue> {
        let code = self.instrument(MAIN_PATH, &self.program.code, false)?;
        if self.options.series.is_none() {
            return self.compile(MAIN_PATH, &code, context)?.evaluate(context);
        }
        // A script's `let`, `const` and `class` stay in the context for good. Those of `eval` do not.
        let eval = context.intrinsics().objects().eval();
        eval.call(
            &JsValue::undefined(),
            &[JsString::from(code).into()],
            context,
        )
    }

    pub(super) fn is_main_module(&self, promise: &JsObject) -> bool {
        self.modules.main.borrow().as_ref() == Some(promise)
    }

    /// A host hears of a module's failure through its promise, and so some ticks later.
    pub(super) fn report_failed_module(&self, promise: JsObject, context: &Context) {
        let in_node = self.host() == Host::Node;
        let report = move |context: &mut Context| {
            Self::of(context).uncaught(&reason(&promise), in_node, context)
        };
        let ticks = if in_node { node::TICKS_TO_ANSWER } else { 1 };
        node::after_ticks(
            ticks,
            "report of the module's error",
            Box::new(report),
            context,
        );
    }

    /// The module with this key, which `create` makes the first time.
    fn module_once(
        &self,
        key: &str,
        create: impl FnOnce() -> JsResult<Module>,
    ) -> JsResult<Module> {
        if let Some(module) = self.modules.loaded.borrow().get(key) {
            return Ok(module.clone());
        }
        let module = create()?;
        self.modules
            .loaded
            .borrow_mut()
            .insert(key.to_string(), module.clone());
        Ok(module)
    }

    /// Loads all that `module` imports, at once.
    pub fn load_dependencies(&self, module: &Module, context: &mut Context) -> JsResult<()> {
        let loaded = self.fetching(context, |context| Ok(module.load(context)))?;
        if let PromiseState::Rejected(error) = loaded.state() {
            self.track_handler(&loaded.into(), context);
            return Err(JsError::from_opaque(error));
        }
        Ok(())
    }

    /// Notes that the CommonJS file at `path` threw while it was being imported.
    fn note_thrower(&self, path: &str) {
        self.modules.throwers.borrow_mut().push(path.to_string());
    }

    /// Runs a linked module. The caller has to report it if the promise rejects.
    pub fn evaluate_module(&self, module: &Module, context: &mut Context) -> JsResult<JsPromise> {
        let evaluated = module.evaluate(context)?;
        if let PromiseState::Rejected(_) = evaluated.state() {
            self.track_handler(&evaluated.clone().into(), context);
            // Boa also rejects a promise of its own for a CommonJS file that throws.
            for thrower in self.modules.throwers.take() {
                let module = self.modules.loaded.borrow()[&thrower].clone();
                self.track_handler(&module.evaluate(context)?.into(), context);
            }
        }
        Ok(evaluated)
    }

    /// Boa asks for each import with a job. Only an `import()` has to wait for its turn.
    pub(super) fn queue_import(&self, job: NativeAsyncJob, context: &Context) {
        if let Some(fetches) = self.modules.fetches.borrow_mut().as_mut() {
            return fetches.push_back(job);
        }
        let steps = Box::new(|context: &mut Context| {
            Self::of(context).fetching(context, |context| finish(job, context))
        });
        if self.host() == Host::Node {
            self.refuse("`import()` in code that it builds while running");
        } else {
            let source = event_loop::Source::Network(api::next_lane(context));
            self.queue_task(
                source,
                Duration::from_millis(1),
                Job::Task(steps),
                "import()",
                context,
            );
        }
    }

    fn run_main_module(&self, context: &mut Context) -> JsResult<()> {
        let main = files::main_path(&self.program);
        let module = self.module_once(&main, || {
            self.parse_module(MAIN_PATH, &self.program.code, context)
        })?;
        let linked = self
            .load_dependencies(&module, context)
            .and_then(|()| module.link(context));
        if self.host() == Host::Node {
            if let Err(error) = linked {
                return self.uncaught(&error.into_opaque(context)?, true, context);
            }
            node::mark_linked(&main, context)?;
        }
        linked?;
        let evaluated = self.evaluate_module(&module, context)?;
        let promise = JsObject::from(evaluated.clone());
        self.modules.main.replace(Some(promise.clone()));
        if let PromiseState::Rejected(_) = evaluated.state() {
            self.report_failed_module(promise, context);
        }
        Ok(())
    }

    /// Runs `start`, and at once every fetch that it leads to.
    fn fetching<T>(
        &self,
        context: &mut Context,
        start: impl FnOnce(&mut Context) -> JsResult<T>,
    ) -> JsResult<T> {
        self.modules.fetches.replace(Some(VecDeque::new()));
        let next_fetch = || self.modules.fetches.borrow_mut().as_mut()?.pop_front();
        let result = start(context).and_then(|value| {
            while let Some(fetch) = next_fetch() {
                finish(fetch, context)?;
            }
            Ok(value)
        });
        self.modules.fetches.take();
        self.check_running().and(result)
    }

    /// The file whose code is running.
    fn running_file(&self, context: &Context) -> String {
        let frame = context.stack_trace().next();
        self.file_known_as(frame.and_then(|frame| match frame.code_block().path() {
            SourcePath::Path(path) => Some(&**path),
            _ => None,
        }))
    }

    /// The file that Boa knows by this path.
    fn file_known_as(&self, path: Option<&Path>) -> String {
        let path = path
            .and_then(Path::to_str)
            .filter(|&path| path != MAIN_PATH);
        path.map_or_else(|| files::main_path(&self.program), String::from)
    }

    /// In a browser, the `files` are the whole site.
    fn load_from_site(
        &self,
        specifier: &str,
        as_json: bool,
        from: &str,
        context: &mut Context,
    ) -> JsResult<Module> {
        let path = match specifier.strip_prefix('/') {
            None if specifier.starts_with('.') => files::join(files::folder_of(from), specifier),
            from_top => files::join(files::ROOT, from_top.unwrap_or(specifier)),
        };
        let Some(code) = files::read(&self.program, &path) else {
            let (specifier, name) = (specifier.into(), files::short_name(&path).to_string());
            return Err(self.stop(Stop::Missing(model::Missing::Import { specifier, name })));
        };
        self.module_once(&path, || {
            if as_json {
                Module::parse_json(code.into(), context)
            } else {
                self.parse_module(&path, code, context)
            }
        })
    }

    /// Compiles an ES module.
    pub fn parse_module(&self, path: &str, code: &str, context: &mut Context) -> JsResult<Module> {
        let mut code = self.instrument(path, code, true)?;
        if self.host() == Host::Node {
            code = node::redirect_imports(code, true, context);
        }
        let source = Source::from_reader(code.as_bytes(), Some(Path::new(path)));
        Module::parse(source, None, context).map_err(|error| self.rejected_by_boa(path, &error))
    }

    pub(super) fn compile(
        &self,
        path: &str,
        code: &str,
        context: &mut Context,
    ) -> JsResult<Script> {
        let source = Source::from_reader(code.as_bytes(), Some(Path::new(path)));
        Script::parse(source, None, context).map_err(|error| self.rejected_by_boa(path, &error))
    }

    fn instrument(&self, path: &str, code: &str, module: bool) -> JsResult<String> {
        let mut detail = self.options.detail;
        if path != MAIN_PATH {
            detail = Detail::Plain;
            source::analyse(code, Some(module)).map_err(|problem| {
                self.stop(Stop::Syntax(problem.locate(
                    files::short_name(path),
                    code,
                    1,
                )))
            })?;
        }
        source::instrument(code, module, detail, self.wording.is_replay)
            .map_err(|what| self.refuse(what))
    }

    /// Boa finds a few faults that oxc lets through, such as a malformed regular expression.
    fn rejected_by_boa(&self, path: &str, error: &JsError) -> JsError {
        let text = error
            .as_native()
            .map_or_else(|| error.to_string(), |error| error.message().to_string());
        let place = text.rsplit_once(" at line ").and_then(|(message, place)| {
            Some((message, place.split(',').next()?.parse::<usize>().ok()?))
        });
        let Some((message, line)) = place.filter(|_| path == MAIN_PATH) else {
            return self.stop(Stop::EngineFailed(format!("{path}: {text}")));
        };
        let program = &self.program;
        // Boa's columns include our probes, so point at the start of the line.
        let offset = program
            .code
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let problem = Problem::unsupported(message.to_string(), offset);
        self.stop(Stop::Syntax(problem.locate(
            &program.name,
            &program.code,
            program.first_line,
        )))
    }
}

impl ModuleLoader for Hooks {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let runtime = self.runtime();
        let specifier = request.specifier().to_std_string_lossy();
        let as_json = request
            .get_attribute("type")
            .is_some_and(|kind| kind == "json");
        let from = runtime.file_known_as(referrer.path());
        let context = &mut context.borrow_mut();
        if runtime.host() == Host::Node {
            node::load_import(&specifier, as_json, &from, context)
        } else {
            runtime.load_from_site(&specifier, as_json, &from, context)
        }
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, module: &Module, context: &mut Context) {
        let runtime = self.runtime();
        if runtime.host() != Host::Node {
            return api::node::refuse_members(meta, "import.meta", "resolve url", context);
        }
        if let Err(error) =
            node::describe_module(meta, &runtime.file_known_as(module.path()), context)
        {
            runtime.report_error(error, context);
        }
    }
}

/// Our loader never waits, so each of Boa's futures is ready after a few polls.
fn finish(job: NativeAsyncJob, context: &mut Context) -> JsResult<()> {
    let context = RefCell::new(context);
    let mut future = pin!(job.call(&context));
    loop {
        if let Poll::Ready(result) = future
            .as_mut()
            .poll(&mut task::Context::from_waker(Waker::noop()))
        {
            return result.map(drop);
        }
    }
}
