/* global reroute */

// Node loads this before the program. It stamps what is written with the time, and makes
// the output comparable with the engine's: one stream, and errors without their stacks.
{
  /** @type {any} */
  const { process } = globalThis;
  const { writeSync } = process.getBuiltinModule("fs");
  const { format, inspect } = process.getBuiltinModule("util");
  const { prototype: moduleLoader } = process.getBuiltinModule("module");
  const now = performance.now.bind(performance);
  if (process.env.LOOPLINGS_ORIGIN) reroute(process.env.LOOPLINGS_ORIGIN);

  let started = now();
  const stamp = () => `\ufdd0${Math.round((now() - started) * 1000)}\ufdd1`;
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = (/** @type {unknown[]} */ ...values) => {
    writeSync(1, stamp());
    return write(...values);
  };
  Object.defineProperty(process, "stderr", { value: process.stdout });
  writeSync(1, stamp());

  Object.defineProperty(Error.prototype, inspect.custom, {
    configurable: true,
    value() {
      return Error.prototype.toString.call(this);
    },
  });

  process.on("uncaughtExceptionMonitor", (/** @type {any} */ error, /** @type {string} */ origin) => {
    if (process.listenerCount("uncaughtException")) return;
    const place = origin === "unhandledRejection" ? " (in promise)" : "";
    const reason = error?.code === "ERR_UNHANDLED_REJECTION" ? lastReason : error;
    writeSync(1, `${stamp()}Uncaught${place} ${format(reason)}\n`);
  });

  // Node wraps a reason that is no error in one of its own, so we note the real one.
  /** @type {unknown} */
  let lastReason;
  const emit = process.emit;
  process.emit = (/** @type {unknown[]} */ ...values) => {
    if (values[0] === "unhandledRejection") lastReason = values[1];
    return emit.apply(process, values);
  };

  // A CommonJS program starts when it is compiled. For a module, now is as near as we get.
  const compile = moduleLoader._compile;
  started = now();
  moduleLoader._compile = function (/** @type {unknown[]} */ ...values) {
    moduleLoader._compile = compile;
    if (this === process.mainModule) started = now();
    return compile.apply(this, values);
  };
}
