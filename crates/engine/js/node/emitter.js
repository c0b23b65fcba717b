// `node:events`. https://nodejs.org/docs/latest-v24.x/api/events.html

const host = require("../host.js");
const binding = require("./binding.js");

/** @typedef {Function & { listener?: Function }} Listener */
/** @typedef {string | symbol} Name */

const capture = Symbol("kCapture");
const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");

/** @type {WeakMap<object, Name[]>} */
const warnedOf = new WeakMap();

/**
 * This is not a class, since older programs write `EventEmitter.call(this)`.
 *
 * @type {any}
 * @this {any}
 * @param {{ captureRejections?: boolean }} [options]
 */
const EventEmitter = function EventEmitter(options) {
  if (!Object.hasOwn(this, "_events")) reset(this);
  this[capture] = Boolean(options?.captureRejections || module.exports.captureRejections);
};

/** @param {any} emitter */
function reset(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/**
 * A copy, so that a change during `emit` counts only from the next one.
 *
 * @type {(emitter: any, name: Name) => Listener[]}
 */
const listOf = (emitter, name) => [].concat(emitter._events?.[name] ?? []);

/** @type {(emitter: any, name: Name, list: Listener[]) => void} */
function store(emitter, name, list) {
  if (!emitter._events) reset(emitter);
  emitter._eventsCount += Number(list.length > 0) - Number(name in emitter._events);
  if (list.length === 0) delete emitter._events[name];
  else emitter._events[name] = list.length === 1 ? list[0] : list;
}

/** @param {unknown} listener */
function check(listener) {
  if (typeof listener === "function") return;
  throw binding.invalidArgument("listener", "of type function", listener);
}

/** @type {(emitter: any, name: Name, listener: Listener, first: boolean) => any} */
function add(emitter, name, listener, first) {
  check(listener);
  if (emitter._events?.newListener) emitter.emit("newListener", name, unwrap(listener));
  const list = listOf(emitter, name);
  list[first ? "unshift" : "push"](listener);
  store(emitter, name, list);
  const most = emitter._maxListeners ?? EventEmitter.defaultMaxListeners;
  if (most > 0 && list.length > most && !warnedOf.get(emitter)?.includes(name)) {
    warnedOf.set(emitter, [...(warnedOf.get(emitter) ?? []), name]);
    const message =
      `Possible EventEmitter memory leak detected. ${list.length} ${String(name)} listeners ` +
      `added to [${emitter.constructor.name}]. MaxListeners is ${most}. ` +
      "Use emitter.setMaxListeners() to increase limit";
    const facts = { name: "MaxListenersExceededWarning", emitter, type: name, count: list.length };
    binding.process.emitWarning(Object.assign(new Error(message), facts));
  }
  return emitter;
}

/** @type {(emitter: any, name: Name, listener: Listener) => Listener} */
function wrapOnce(emitter, name, listener) {
  check(listener);
  let fired = false;
  /** @param {unknown[]} values */
  const onceWrapper = (...values) => {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(name, onceWrapper);
    return listener.apply(emitter, values);
  };
  onceWrapper.listener = listener;
  return onceWrapper;
}

/** @param {Listener} listener */
const unwrap = (listener) => listener.listener ?? listener;

/** @type {(emitter: any, error: unknown, name: Name, values: unknown[]) => void} */
function passOnRejection(emitter, error, name, values) {
  if (emitter[captureRejectionSymbol])
    return emitter[captureRejectionSymbol](error, name, ...values);
  emitter[capture] = false;
  try {
    emitter.emit("error", error);
  } finally {
    emitter[capture] = true;
  }
}

/** @type {Record<string, (this: any, name: Name, listener: Listener) => unknown>} */
const methods = {
  addListener(name, listener) {
    return add(this, name, listener, false);
  },
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  once(name, listener) {
    return this.on(name, wrapOnce(this, name, listener));
  },
  prependOnceListener(name, listener) {
    return this.prependListener(name, wrapOnce(this, name, listener));
  },
  removeListener(name, listener) {
    check(listener);
    const list = listOf(this, name);
    const index = list.findLastIndex((each) => each === listener || each.listener === listener);
    if (index < 0) return this;
    const [removed] = list.splice(index, 1);
    store(this, name, list);
    const reported = list.length > 0 ? listener : unwrap(removed);
    if (this._events.removeListener) this.emit("removeListener", name, reported);
    return this;
  },
  removeAllListeners(name) {
    const others = () =>
      this.eventNames().filter((/** @type {Name} */ n) => n !== "removeListener");
    for (const each of arguments.length > 0 ? [name] : [...others(), "removeListener"]) {
      if (!this._events?.removeListener) store(this, each, []);
      for (const listener of listOf(this, each).reverse()) this.removeListener(each, listener);
    }
    return this;
  },
  emit(name, /** @type {any[]} */ ...values) {
    if (name === "error" && this._events?.[errorMonitor]) this.emit(errorMonitor, ...values);
    const list = listOf(this, name);
    if (name === "error" && list.length === 0) {
      const [context] = values;
      if (context instanceof Error) throw context;
      const text = host.inspect(context);
      const error = binding.error("ERR_UNHANDLED_ERROR", `Unhandled error. (${text})`);
      throw Object.assign(error, { context });
    }
    for (const listener of list) {
      const result = listener.apply(this, values);
      if (!this[capture] || typeof result?.then !== "function") continue;
      result.then(undefined, (/** @type {unknown} */ error) => {
        binding.nextTick(passOnRejection, this, error, name, values);
      });
    }
    return list.length > 0;
  },
  listeners(name) {
    return listOf(this, name).map(unwrap);
  },
  rawListeners(name) {
    return listOf(this, name);
  },
  listenerCount(name, listener) {
    const counts = (/** @type {Listener} */ each) =>
      each === listener || each.listener === listener;
    return listOf(this, name).filter((each) => listener == null || counts(each)).length;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
  setMaxListeners(most) {
    this._maxListeners = most;
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
};
Object.assign(EventEmitter.prototype, methods, {
  on: methods.addListener,
  off: methods.removeListener,
});

/** @type {Record<string, (...values: any[]) => unknown>} */
const functions = {
  once: (emitter, name, options) => require("./emitter-promises.js").once(emitter, name, options),
  on: (emitter, name, options) => require("./emitter-promises.js").on(emitter, name, options),
  listenerCount: (emitter, name) => emitter.listenerCount(name),
  // An `EventTarget` of ours has no limit to set.
  setMaxListeners(most, ...targets) {
    if (targets.length === 0) Object.assign(EventEmitter, { defaultMaxListeners: most });
    for (const target of targets) target.setMaxListeners?.(most);
  },
};
module.exports = Object.assign(EventEmitter, functions, {
  EventEmitter,
  captureRejectionSymbol,
  captureRejections: false,
  defaultMaxListeners: 10,
  errorMonitor,
});
Object.assign(EventEmitter.prototype, { _events: undefined, _eventsCount: 0, _maxListeners: undefined });
binding.refuseMissing(EventEmitter, "events");
