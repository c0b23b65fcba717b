// The built-in modules that do little more than hand out what exists elsewhere.

const binding = require("./binding.js");

const { refuseMembers } = binding;
/** @type {any} */
const globals = globalThis;

/** @param {unknown} url */
const fileURLToPath = (url) => decodeURIComponent(String(url).replace(/^file:\/\//, ""));

const { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval } =
  binding;

module.exports = {
  console: globals.console,
  module: refuseMembers(
    { createRequire: (/** @type {unknown} */ file) => binding.requireIn(fileURLToPath(file)) },
    "module",
    `builtinModules constants enableCompileCache findPackageJSON findSourceMap isBuiltin Module
    register registerHooks runMain SourceMap stripTypeScriptTypes syncBuiltinESMExports wrap
    wrapper _cache _extensions _load _resolveFilename`,
  ),
  perf_hooks: refuseMembers(
    { performance: globals.performance },
    "perf_hooks",
    `constants createHistogram eventLoopUtilization monitorEventLoopDelay Performance
    PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver
    PerformanceObserverEntryList PerformanceResourceTiming timerify`,
  ),
  timers: {
    setTimeout,
    clearTimeout,
    setImmediate,
    clearImmediate,
    setInterval,
    clearInterval,
    get promises() {
      return require("./timers-promises.js");
    },
  },
  url: refuseMembers(
    { fileURLToPath },
    "url",
    `domainToASCII domainToUnicode fileURLToPathBuffer format parse pathToFileURL resolve
    resolveObject Url URL URLPattern URLSearchParams urlToHttpOptions`,
  ),
};
