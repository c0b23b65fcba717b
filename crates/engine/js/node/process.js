// All of `process` but `nextTick`. https://nodejs.org/docs/latest-v24.x/api/process.html

const host = require("../host.js");
const binding = require("./binding.js");
const EventEmitter = require("./emitter.js");

const { process, refuseMembers, refuseMissing } = binding;
// As in Node, its class is called `process` too.
const { prototype } = class process extends EventEmitter {};
module.exports = Object.setPrototypeOf(process, prototype);
EventEmitter.call(process);

let exiting = false;

function announceExit() {
  if (exiting) return;
  exiting = true;
  process.emit("exit", Number(process.exitCode ?? 0));
}

/** @param {string} name */
function outputStream(name) {
  const stream = new EventEmitter();
  /** @type {(chunk: unknown, ...rest: unknown[]) => boolean} */
  const write = (chunk, ...rest) => {
    if (chunk instanceof Uint8Array) chunk = require("./buffer.js").Buffer.from(chunk).toString();
    if (typeof chunk !== "string") {
      const expected = "of type string or an instance of Buffer, TypedArray, or DataView";
      throw binding.invalidArgument("chunk", expected, chunk);
    }
    host.write(chunk);
    const done = rest.at(-1);
    if (typeof done === "function") binding.nextTick(done, null);
    return true;
  };
  // In Node, a `write` of the program's own would also get what `console` prints.
  const set = () => host.refuse(`a replacement for \`${name}.write\``);
  Object.defineProperty(stream, "write", { get: () => write, set });
  // Real runs differ in whether they print to a terminal, so no key may rest on it.
  Object.defineProperty(stream, "isTTY", { get: () => host.variation() % 2 === 1 || undefined });
  // Only a terminal has these.
  refuseMembers(stream, name, "columns rows clearLine clearScreenDown cursorTo moveCursor");
  return refuseMissing(stream, "process.stdout");
}

/** @type {(message: string, name: string, code?: unknown) => Error} */
const warning = (message, name, code) =>
  Object.assign(new Error(message), { name }, code === undefined ? {} : { code });

const nanoseconds = () => Math.round(host.readClock() * 1e6);

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  const time = nanoseconds() - since[0] * 1e9 - since[1];
  return [Math.floor(time / 1e9), time % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

/** No two real runs use the same memory, and neither do two of our replays. */
function memoryUsage() {
  const heapUsed = 4_123_032 + 1_765_432 * host.variation();
  const [rss, heapTotal, external, arrayBuffers] = [11, 2, 1 / 3, 1 / 300].map((share) => Math.round(share * heapUsed));
  return { rss, heapTotal, heapUsed, external, arrayBuffers };
}

const variables = refuseMembers({}, "process.env", "HOME LANG PATH PWD SHELL TERM USER");

Object.assign(process, {
  title: "node",
  version: "v24.16.0",
  versions: refuseMissing({ node: "24.16.0" }, "process.versions"),
  argv: ["/usr/bin/node", binding.mainFile],
  execArgv: [],
  domain: null,
  binding: (/** @type {unknown} */ name) =>
    name === "util" ? require("./util.js").types : host.refuse("`process.binding`"),
  env: new Proxy(variables, { set: (env, name, value) => Reflect.set(env, name, `${value}`) }),
  exitCode: undefined,
  stdout: outputStream("process.stdout"),
  stderr: outputStream("process.stderr"),
  hrtime,
  memoryUsage: Object.assign(memoryUsage, { rss: () => memoryUsage().rss }),
  uptime: () => host.readClock() / 1000,
  cwd: () => binding.root,
  getBuiltinModule: binding.builtin,
  [Symbol.toStringTag]: "process",
  /** @param {unknown[]} code */
  exit(...code) {
    if (code.length > 0) process.exitCode = code[0];
    announceExit();
    host.halt();
  },
  /**
   * Only listeners hear of it. The line that Node prints has its process id, and is left out.
   *
   * @type {(problem: unknown, type?: any, code?: unknown) => void}
   */
  emitWarning(problem, type, code) {
    const options = typeof type === "object" ? type : { type, code };
    if (typeof problem === "string") {
      problem = warning(problem, options.type || "Warning", options.code);
      if (options.detail) Object.assign(Object(problem), { detail: options.detail });
    }
    binding.nextTick(() => process.emit("warning", problem));
  },
});
refuseMissing(process, "process");

/**
 * What `uncaughtException` listeners get for a rejection whose reason is no error.
 *
 * @param {unknown} reason
 */
function asError(reason) {
  if (reason instanceof Error) return reason;
  const text = Object(reason) === reason ? `#<${Object(reason).constructor?.name}>` : reason;
  const message =
    "This error originated either by throwing inside of an async function without a catch " +
    "block, or by rejecting a promise which was not handled with .catch(). The promise " +
    `rejected with the reason "${String(text)}".`;
  return warning(message, "UnhandledPromiseRejection", "ERR_UNHANDLED_REJECTION");
}

/** Whether the next uncaught error is a rejection that no listener heard of. */
let isRejection = false;

host.listen("unhandledRejection", (reason, promise) => {
  isRejection = !process.emit("unhandledRejection", reason, promise);
  return !isRejection;
});
host.listen("rejectionHandled", (_, promise) => process.emit("rejectionHandled", promise));
host.listen("error", (thrown, inPromise) => {
  const error = isRejection ? asError(thrown) : thrown;
  const origin = inPromise ? "unhandledRejection" : "uncaughtException";
  isRejection = false;
  try {
    process.emit("uncaughtExceptionMonitor", error, origin);
    if (!process.emit("uncaughtException", error, origin)) {
      process.exitCode = 1;
      return false;
    }
  } catch (second) {
    // Node now dies without an `exit` event.
    exiting = true;
    throw second;
  }
  // Node gives the loop one more round, for the ticks that the error left waiting.
  binding.setImmediate(function afterUncaughtError() {});
  return true;
});
host.listen("warning", (message, name) => process.emit("warning", warning(message, name)));
host.listen("beforeExit", () => process.emit("beforeExit", Number(process.exitCode ?? 0)));
host.listen("exit", (code) => {
  process.exitCode ??= code;
  announceExit();
});
