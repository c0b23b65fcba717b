// `node:util`. https://nodejs.org/docs/latest-v24.x/api/util.html

const host = require("../host.js");
const binding = require("./binding.js");

const custom = Symbol.for("nodejs.util.promisify.custom");

/** @type {(value: unknown, name: string) => void} */
function checkFunction(value, name) {
  if (typeof value !== "function") throw binding.invalidArgument(name, "of type function", value);
}

/** @param {any} original */
function promisify(original) {
  checkFunction(original, "original");
  if (original === binding.setTimeout) return require("./timers-promises.js").setTimeout;
  if (original === binding.setImmediate) return require("./timers-promises.js").setImmediate;
  if (original[custom]) return original[custom];
  /** @type {(this: unknown, ...values: unknown[]) => Promise<unknown>} */
  const promisified = function (...values) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, result: unknown) => void} */
      const callback = (error, result) => (error ? reject(error) : resolve(result));
      original.call(this, ...values, callback);
    });
  };
  Object.defineProperty(promisified, custom, { value: promisified });
  return Object.defineProperty(promisified, "name", { value: original.name });
}
promisify.custom = custom;

/** @param {Function} original */
function callbackify(original) {
  checkFunction(original, "original");
  /** @type {(this: unknown, ...values: any[]) => void} */
  const callbackified = function (...values) {
    checkFunction(values.at(-1), "last argument");
    const callback = values.pop().bind(this);
    /** A callback could not tell a falsy reason from success. @param {unknown} reason */
    const fail = (reason) => {
      const falsy = () =>
        binding.error("ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value");
      binding.nextTick(callback, reason || Object.assign(falsy(), { reason }));
    };
    const succeed = (/** @type {unknown} */ result) => binding.nextTick(callback, null, result);
    original.apply(this, values).then(succeed, fail);
  };
  return Object.defineProperty(callbackified, "name", { value: `${original.name}Callbackified` });
}

/** @type {(child: Function, parent: Function) => void} */
function inherits(child, parent) {
  Object.defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @type {(original: Function, message: string, code?: string) => Function} */
function deprecate(original, message, code) {
  let warned = false;
  return /** @this {unknown} */ function deprecated(/** @type {unknown[]} */ ...values) {
    if (!warned) binding.process.emitWarning(message, "DeprecationWarning", code);
    warned = true;
    return original.apply(this, values);
  };
}

const inspect = Object.assign(host.inspect, { custom: Symbol.for("nodejs.util.inspect.custom") });
binding.refuseMissing(inspect, "util.inspect");

/** @param {string[]} tags */
const taggedAs =
  (...tags) =>
  (/** @type {any} */ value) =>
    tags.includes(value?.[Symbol.toStringTag]);

/** @param {string} name */
const builtInNamed = (name) => (/** @type {unknown} */ value) =>
  Object.prototype.toString.call(value) === `[object ${name}]`;

const types = {
  isArrayBuffer: builtInNamed("ArrayBuffer"),
  isDate: builtInNamed("Date"),
  isMap: builtInNamed("Map"),
  isRegExp: builtInNamed("RegExp"),
  isSet: builtInNamed("Set"),
  isTypedArray: (/** @type {unknown} */ value) => ArrayBuffer.isView(value) && !(value instanceof DataView),
  isPromise: (/** @type {unknown} */ value) => value instanceof Promise,
  isAsyncFunction: taggedAs("AsyncFunction", "AsyncGeneratorFunction"),
  isGeneratorFunction: taggedAs("GeneratorFunction", "AsyncGeneratorFunction"),
  isGeneratorObject: taggedAs("Generator", "AsyncGenerator"),
};

module.exports = binding.refuseMissing(
  {
    callbackify,
    deprecate,
    format: host.format,
    inherits,
    inspect,
    isArray: Array.isArray,
    promisify,
    types: new Proxy(types, {
      get: (known, name) =>
        Reflect.get(known, name) ??
        (String(name).startsWith("is") ? host.refuse(`\`util.types.${String(name)}\``) : undefined),
    }),
  },
  "util",
);
