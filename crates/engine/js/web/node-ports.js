// Where Node's message ports differ from a browser's: https://nodejs.org/api/worker_threads.html#class-messageport
const host = require("../host.js");
const { Event, fire } = require("./events.js");
const { state } = require("./interfaces.js");

/** Node takes this many messages from a port, or as many as were waiting, before it moves on. */
const BATCH = 1000;

/** Later than any timer can be, so that everything else happens first. */
const FOR_EVER = 2 ** 32;

/** @param {any} port */
function deliver(port) {
  const own = state(port);
  if (own.delivery || !own.started || own.inbox.length === 0) return;
  const request = { label: "messages on a port", lane: own.lane, frameless: true };
  own.delivery = host.task({ source: "message", ...request }, () => {
    let count = 0;
    const limit = own.closed ? 0 : Math.max(own.inbox.length, BATCH);
    // Ticks and microtasks run after each message, and may post more.
    while (own.started && count < limit && count < own.inbox.length) {
      host.call(fire, undefined, [port, own.inbox[count++]]);
      // If one of them throws, the other messages wait for the next round.
      if (host.checkpointWasCutShort()) break;
    }
    own.inbox = own.closed ? [] : own.inbox.slice(count);
    own.delivery = 0;
    deliver(port);
  });
}

/**
 * An open port with a listener keeps the process alive, though nothing more can happen.
 * @param {any} port
 * @param {boolean} [held]
 */
function hold(port, held = false) {
  const own = state(port);
  if (own.vigil) host.cancel(own.vigil);
  own.vigil = 0;
  if (!held || own.closed || state(own.other).closed) return;
  own.vigil = host.task({ source: "timer", label: "an open message port", delay: FOR_EVER }, () => {
    host.note("port left open", "message", true);
    host.halt();
  });
}

/** @type {Set<any>} The ports that wait for the close phase. */
const closing = new Set();

const hearsClose = (/** @type {any} */ port) => state(port).listeners.get("close")?.count > 0;
const refuseFarClose = () => host.refuse("the `close` event of a port whose other end was closed");

/** @param {any} port */
function announceClose(port) {
  if (hearsClose(state(port).other) && !state(state(port).other).closed) refuseFarClose();
  closing.add(port);
  host.task({ source: "close", label: "closing of a message port" }, () => {
    closing.delete(port);
    if (!hearsClose(port)) return;
    // libuv closes the newest first, and our queue would give the oldest.
    if ([...closing].some(hearsClose)) host.refuse("the `close` events of two ports at once");
    fire(port, new Event("close"));
  });
}

/** @param {any} port */
function adopt(port) {
  const listeners = () => state(port).listeners.get("message").count;
  Object.assign(state(port), {
    unwrapped: new Map(),
    onListen(/** @type {unknown} */ _, /** @type {string} */ type) {
      if (type === "close" && state(state(port).other).closed) refuseFarClose();
      if (type !== "message" || listeners() > 1) return;
      hold(port, true);
      port.start();
    },
    onUnlisten(/** @type {unknown} */ _, /** @type {string} */ type) {
      if (type !== "message" || listeners() > 0) return;
      hold(port);
      state(port).started = false;
    },
  });
}

/**
 * A listener in the style of `EventEmitter` gets the message itself, not an event.
 * @param {any} port
 * @param {Function} listener
 */
function wrap(port, listener) {
  const { unwrapped } = state(port);
  if (!unwrapped.has(listener)) {
    unwrapped.set(listener, (/** @type {any} */ event) =>
      listener.call(port, event.type === "close" ? event : event.data),
    );
  }
  return unwrapped.get(listener);
}

/** @type {import("./interfaces.js").Members[string]} */
const methods = {
  on(type, listener) {
    this.addEventListener(type, wrap(this, listener));
    return this;
  },
  once(type, listener) {
    this.addEventListener(type, wrap(this, listener), { once: true });
    return this;
  },
  off(type, listener) {
    this.removeEventListener(type, wrap(this, listener));
    return this;
  },
  ref() {
    hold(this, true);
  },
  unref() {
    hold(this);
  },
  hasRef() {
    return !!state(this).vigil;
  },
  close() {
    const own = state(this);
    if (!own.closed) announceClose(this);
    own.closed = true;
    hold(this);
    hold(own.other);
  },
};
Object.assign(methods, { addListener: methods.on, removeListener: methods.off });

module.exports = { adopt, deliver, methods };
