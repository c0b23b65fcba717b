// `events.once` and `events.on`, which take an `EventEmitter` or an `EventTarget`.

const host = require("../host.js");
const AbortError = require("./abort-error.js");

/** @typedef {string | symbol} Name */
/** @typedef {(...values: any[]) => void} Handler */

/**
 * Listens for `name`, for errors and for an abort. The result stops all that.
 *
 * @param {any} source
 * @param {Name} name
 * @param {{ signal?: any, close?: Name[] }} options
 * @param {{ hear: Handler, fail: Handler, close?: Handler }} handlers
 */
function watch(source, name, { signal, close = [] }, handlers) {
  /** @type {[any, Name, Handler | undefined][]} */
  const listeners = [[source, name, handlers.hear]];
  if (name !== "error" && source.on) listeners.push([source, "error", handlers.fail]);
  for (const last of close) listeners.push([source, last, handlers.close]);
  if (signal) listeners.push([signal, "abort", () => handlers.fail(new AbortError(signal))]);
  for (const [owner, ...rest] of listeners) owner[owner.on ? "on" : "addEventListener"](...rest);
  return () => {
    for (const [owner, ...rest] of listeners.splice(0)) {
      owner[owner.on ? "removeListener" : "removeEventListener"](...rest);
    }
  };
}

/**
 * Node's is an async function that returns a promise, which costs ticks.
 *
 * @type {(source: any, name: Name, options?: { signal?: any }) => Promise<unknown[]>}
 */
async function once(source, name, { signal } = {}) {
  if (signal?.aborted) throw new AbortError(signal);
  const { promise, resolve, reject } = Promise.withResolvers();
  const stop = watch(
    source,
    name,
    { signal },
    {
      hear: (...values) => (stop(), resolve(values)),
      fail: (error) => (stop(), reject(error)),
    },
  );
  return promise;
}

/** @type {(source: any, name: Name, options?: Record<string, any>) => object} */
function on(source, name, options = {}) {
  if (options.signal?.aborted) throw new AbortError(options.signal);
  if (options.highWaterMark) host.refuse("the `highWaterMark` option of `events.on`");
  /** Promises of events that nobody has asked for yet. @type {(() => Promise<object>)[]} */
  const backlog = [];
  /** @type {PromiseWithResolvers<object>[]} */
  const askers = [];
  let open = true;

  const close = () => {
    stop();
    open = false;
    const end = { value: undefined, done: true };
    for (const asker of askers.splice(0)) asker.resolve(end);
    return Promise.resolve(end);
  };
  /** @param {unknown} error */
  const fail = (error) => {
    if (askers.length > 0) askers.shift()?.reject(error);
    else backlog.push(() => Promise.reject(error));
    close();
  };
  /** @param {unknown[]} value */
  const hear = (...value) => {
    if (askers.length > 0) askers.shift()?.resolve({ value, done: false });
    else backlog.push(() => Promise.resolve({ value, done: false }));
  };
  const stop = watch(source, name, options, { hear, fail, close });

  return {
    next() {
      if (backlog.length > 0) return backlog.shift()?.();
      if (!open) return close();
      askers.push(Promise.withResolvers());
      return askers.at(-1)?.promise;
    },
    return: close,
    throw: fail,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = { once, on };
