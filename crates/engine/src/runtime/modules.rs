//! Starts the program, as a script or a module, and finds what it imports in `files`.

use super::errors::reason;
use super::{Job, Runtime};
use crate::source::{self, Problem};
use crate::{Detail, Stop, api};
use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::NativeAsyncJob;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue, Module, Script, Source};
use event_loop::Host;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::pin::pin;
use std::rc::Rc;
use std::task::{self, Poll, Waker};
use std::time::Duration;

/// What Boa knows the main program as.
pub(super) const MAIN_PATH: &str = "<main>";

#[derive(Default)]
pub(super) struct Modules {
    loaded: RefCell<HashMap<String, Module>>,
    /// While a module's imports are being fetched, the ones still to fetch.
    fetches: RefCell<Option<VecDeque<NativeAsyncJob>>>,
    /// The promise of the main module's evaluation.
    main: RefCell<Option<JsObject>>,
}

impl Runtime {
    /// Runs code that the program has built, in which a syntax error is the program's own.
    pub fn evaluate_string(&self, code: &str, context: &mut Context) -> JsResult<JsValue> {
        context.eval(Source::from_bytes(&source::instrument(
            code,
            false,
            Detail::Plain,
            self.wording.is_replay,
        )))
    }

    /// Compiles a CommonJS file into the function that Node would wrap it in.
    pub fn compile_common_js(
        &self,
        path: &str,
        code: &str,
        context: &mut Context,
    ) -> JsResult<JsObject> {
        let code = self.instrument(path, code, false)?;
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
        let promise =
            main.and_then(|main| boa_engine::object::builtins::JsPromise::from_object(main).ok());
        promise.is_some_and(|promise| promise.state() == PromiseState::Pending)
    }

    pub(super) fn run_main(&self, context: &mut Context) -> JsResult<()> {
        api::before_main(self, context)?;
        let code = &self.program.code;
        if self.program.module {
            self.run_main_module(context)
        } else if self.host() == Host::Node {
            let main = self.compile_common_js(MAIN_PATH, code, context)?;
            api::run_common_js_main(&main, context)
        } else {
            let code = self.instrument(MAIN_PATH, code, false)?;
            self.compile(MAIN_PATH, &code, context)?
                .evaluate(context)
                .map(drop)
        }
    }

    pub(super) fn is_main_module(&self, promise: &JsObject) -> bool {
        self.modules.main.borrow().as_ref() == Some(promise)
    }

    /// A host hears of a module's failure through its promise, and so in a microtask.
    pub(super) fn report_failed_module(&self, promise: JsObject, context: &Context) {
        let in_promise = self.host() == Host::Node;
        let report = move |runtime: &Self, context: &mut Context| {
            runtime.uncaught(&reason(&promise), in_promise, context)
        };
        self.queue_microtask(Box::new(report), "report of the module's error", context);
    }

    /// Boa asks for each import with a job. Only an `import()` has to wait for its turn.
    pub(super) fn queue_import(&self, job: NativeAsyncJob, context: &Context) {
        if let Some(fetches) = self.modules.fetches.borrow_mut().as_mut() {
            return fetches.push_back(job);
        }
        let steps = Box::new(|runtime: &Self, context: &mut Context| {
            runtime.fetching(context, |context| finish(job, context))
        });
        if self.host() == Host::Node {
            self.queue_microtask(steps, "import()", context);
        } else {
            let source = event_loop::Source::Network(self.apis.next_lane());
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
        let module = self.parse_module(MAIN_PATH, &self.program.code, context)?;
        let loaded = self.fetching(context, |context| Ok(module.load(context)))?;
        if let PromiseState::Rejected(error) = loaded.state() {
            self.track_handler(&loaded.into(), context);
            return Err(JsError::from_opaque(error));
        }
        module.link(context)?;
        let evaluated = module.evaluate(context)?;
        let promise = JsObject::from(evaluated.clone());
        self.modules.main.replace(Some(promise.clone()));
        if let PromiseState::Rejected(_) = evaluated.state() {
            self.track_handler(&promise, context);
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

    fn load(&self, specifier: &str, context: &mut Context) -> JsResult<Module> {
        let path = specifier.trim_start_matches("./").trim_start_matches('/');
        if let Some(module) = self.modules.loaded.borrow().get(path) {
            return Ok(module.clone());
        }
        let Some(code) = self.program.front.files.get(path) else {
            return Err(self.stop(Stop::Missing {
                problem: format!("the program imports {specifier}, which is not given"),
                front_matter: format!("files:\n  {path}: |\n    export default 1;"),
            }));
        };
        let module = self.parse_module(path, code, context)?;
        self.modules
            .loaded
            .borrow_mut()
            .insert(path.to_string(), module.clone());
        Ok(module)
    }

    fn parse_module(&self, path: &str, code: &str, context: &mut Context) -> JsResult<Module> {
        let code = self.instrument(path, code, true)?;
        let source = Source::from_reader(code.as_bytes(), Some(Path::new(path)));
        Module::parse(source, None, context).map_err(|error| self.rejected_by_boa(path, &error))
    }

    fn compile(&self, path: &str, code: &str, context: &mut Context) -> JsResult<Script> {
        let source = Source::from_reader(code.as_bytes(), Some(Path::new(path)));
        Script::parse(source, None, context).map_err(|error| self.rejected_by_boa(path, &error))
    }

    fn instrument(&self, path: &str, code: &str, module: bool) -> JsResult<String> {
        if path == MAIN_PATH {
            return Ok(source::instrument(
                code,
                module,
                self.options.detail,
                self.wording.is_replay,
            ));
        }
        if let Err(problem) = source::analyse(code, Some(module)) {
            return Err(self.stop(Stop::Syntax(problem.locate(path, code, 1))));
        }
        Ok(source::instrument(
            code,
            module,
            Detail::Plain,
            self.wording.is_replay,
        ))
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
        // Its columns count our probes, so point at the start of the line.
        let offset = program
            .code
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let problem = Problem {
            message: message.to_string(),
            offset,
        };
        self.stop(Stop::Syntax(problem.locate(
            &program.name,
            &program.code,
            program.first_line,
        )))
    }
}

impl ModuleLoader for Runtime {
    async fn load_imported_module(
        self: Rc<Self>,
        _: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        self.load(
            &request.specifier().to_std_string_lossy(),
            &mut context.borrow_mut(),
        )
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
