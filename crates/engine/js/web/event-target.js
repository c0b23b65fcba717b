// Keeping listeners: https://dom.spec.whatwg.org/#interface-eventtarget
// Every node of a page is a target, so events themselves wait in `events.js` until one is made.
const host = require("../host.js");
const { expose, setState, state, suppliers } = require("./interfaces.js");

/** @typedef {InstanceType<typeof import("./events.js").Event>} Event */
/** @typedef {{ callback: any, capture: boolean, once?: boolean, passive?: boolean, gone?: boolean }} Listener */

const inNode = host.name === "node";

/**
 * What a page adds to dispatch.
 * @type {{ event?: Event, pathOf?: (target: any, event: Event) => any[], heard?: (type: string) => void,
 *   activation?: (target: any, event: Event) => (() => void) | undefined }}
 */
const page = {};

class EventTarget {
  constructor() {
    setState(this, { listeners: new Map() });
  }
  /** @param {string} type @param {any} callback @param {any} [options] */
  addEventListener(type, callback, options) {
    if (callback == null || options?.signal?.aborted) return;
    if (Object(callback) !== callback) throw require("./web-errors.js").notAListener(callback);
    const target = this ?? globalThis;
    const listener = { callback, capture: captures(options), once: options?.once };
    listen(target, `${type}`, { ...listener, passive: options?.passive });
    if (options?.signal) state(options.signal).before.push(() => unlisten(target, type, listener));
  }
  /** @param {string} type @param {any} callback @param {any} [options] */
  removeEventListener(type, callback, options) {
    unlisten(this ?? globalThis, `${type}`, { callback, capture: captures(options) });
  }
  /** @param {Event} event */
  dispatchEvent(event) {
    const { Event, dispatch } = require("./events.js");
    if (!(event instanceof Event) || state(event).eventPhase) {
      throw require("./web-errors.js").cannotDispatch(event);
    }
    state(event).isTrusted = false;
    return dispatch(this ?? globalThis, event);
  }
  /** @param {unknown} value The window is one too, though it does not inherit from this. */
  static [Symbol.hasInstance](value) {
    const isWindow = value === globalThis && this === EventTarget && !inNode;
    return isWindow || Function.prototype[Symbol.hasInstance].call(this, value);
  }
}
expose(EventTarget);

/** @type {(options: any) => boolean} */
const captures = (options) => !!(typeof options === "object" ? options?.capture : options);

/** @param {any} target @param {string} type @param {Listener} listener */
function listen(target, type, listener) {
  const { listeners, onListen } = state(target);
  // They are kept in order, and by callback: those that bubble, then those that capture.
  const all = listeners.get(type) ?? { list: [], count: 0, known: [new Map(), new Map()] };
  const known = all.known[+listener.capture];
  if (known.has(listener.callback)) return;
  known.set(listener.callback, listener);
  all.list.push(listener);
  all.count++;
  listeners.set(type, all);
  onListen?.(target, type);
}

/** @param {any} target @param {string} type @param {Listener} listener */
function unlisten(target, type, { callback, capture }) {
  const { listeners, onUnlisten } = state(target);
  const all = listeners.get(type);
  const listener = all?.known[+capture].get(callback);
  if (!listener) return;
  all.known[+capture].delete(callback);
  listener.gone = true;
  // A dispatch that is under way keeps the old list.
  if (--all.count < all.list.length / 2) {
    all.list = all.list.filter((/** @type {Listener} */ other) => !other.gone);
  }
  onUnlisten?.(target, type);
}

suppliers.push(
  (_, key) => key.startsWith("on") && require("./handlers.js").handlerProperty(key.slice(2)),
);

module.exports = { EventTarget, listen, page, unlisten };
