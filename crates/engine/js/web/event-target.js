// https://dom.spec.whatwg.org/#events
const host = require("../host.js");
const { expose, setState, state, suppliers } = require("./interfaces.js");

/** @typedef {{ callback: any, capture: boolean, once?: boolean, passive?: boolean, gone?: boolean }} Listener */

const inNode = host.name === "node";

/**
 * What a page adds to dispatch.
 * @type {{ event?: Event, pathOf?: (target: any, event: Event) => any[], heard?: (type: string) => void,
 *   activation?: (target: any, event: Event) => (() => void) | undefined }}
 */
const page = {};

class Event {
  /** @param {string} type @param {any} [init] */
  constructor(type, init) {
    setState(this, {
      type: `${type}`,
      bubbles: !!init?.bubbles,
      cancelable: !!init?.cancelable,
      composed: !!init?.composed,
      defaultPrevented: false,
      isTrusted: false,
      target: null,
      currentTarget: null,
      eventPhase: 0,
      cancelBubble: false,
      path: [],
      createdAt: host.now(),
    });
  }
  get timeStamp() {
    return (state(this).stamp ??= host.readClock() - host.now() + state(this).createdAt);
  }
  get cancelBubble() {
    return state(this).cancelBubble;
  }
  set cancelBubble(stops) {
    state(this).cancelBubble ||= !!stops;
  }
  preventDefault() {
    const event = state(this);
    event.defaultPrevented ||= event.cancelable && !event.passive;
  }
  stopPropagation() {
    state(this).cancelBubble = true;
  }
  stopImmediatePropagation() {
    state(this).cancelBubble = state(this).stoppedAtOnce = true;
  }
  composedPath() {
    return [...state(this).path];
  }
}
expose(Event, "type", "bubbles", "cancelable", "composed", "defaultPrevented", "isTrusted");
expose(Event, "target", "currentTarget", "eventPhase");
Object.assign(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });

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

/**
 * Calls the listeners of one target.
 * @param {any} target
 * @param {Event} event
 * @param {number} phase
 * @param {boolean} [capture] Which kind to call, if not both.
 */
function visit(target, event, phase, capture) {
  const progress = state(event);
  const list = state(target).listeners.get(progress.type)?.list;
  if (!list || progress.cancelBubble) return;
  progress.currentTarget = target;
  progress.eventPhase = phase;
  for (let index = 0, end = list.length; index < end && !progress.stoppedAtOnce; index++) {
    const listener = list[index];
    if (listener.gone || listener.capture !== (capture ?? listener.capture)) continue;
    if (listener.once) unlisten(target, progress.type, listener);
    progress.passive = listener.passive;
    const isFunction = typeof listener.callback === "function";
    const callback = isFunction ? listener.callback : listener.callback.handleEvent;
    const self = isFunction ? target : listener.callback;
    if (!callback) continue;
    if (inNode) {
      require("./web-errors.js").callAsNode(callback, self, event);
      // Node also calls a listener that was added meanwhile, unless by the last one.
      if (index + 1 < end) end = list.length;
    } else {
      host.call(callback, self, [event]);
    }
  }
}

/** @param {any} target @param {Event} event */
function dispatch(target, event) {
  const progress = state(event);
  const isNode = state(target).handle !== undefined;
  const path = (progress.path = (isNode && page.pathOf?.(target, event)) || [target]);
  const outer = page.event;
  page.event = event;
  page.heard?.(progress.type);
  progress.target = progress.shownTarget ?? target;
  const finish = isNode ? page.activation?.(target, event) : undefined;
  if (isNode) {
    for (let up = path.length - 1; up >= 0; up--) visit(path[up], event, up ? 1 : 2, true);
    const reach = progress.bubbles ? path.length : 1;
    for (let up = 0; up < reach; up++) visit(path[up], event, up ? 3 : 2, false);
  } else {
    visit(target, event, 2);
  }
  page.event = outer;
  Object.assign(progress, { currentTarget: null, eventPhase: 0, path: [] });
  progress.cancelBubble = progress.stoppedAtOnce = progress.passive = false;
  finish?.();
  return !progress.defaultPrevented;
}

/**
 * Dispatches an event on the host's own behalf.
 * @param {any} target
 * @param {Event} event
 */
function fire(target, event) {
  state(event).isTrusted = true;
  return dispatch(target, event);
}

suppliers.push(
  (_, key) => key.startsWith("on") && require("./handlers.js").handlerProperty(key.slice(2)),
);

/**
 * A kind of event with further read-only fields.
 * @param {string} name
 * @param {Record<string, unknown>} defaults
 * @param {typeof Event} Parent
 */
function eventKind(name, defaults, Parent = Event) {
  const fields = Object.keys(defaults);
  const Kind = class extends Parent {
    /** @param {string} type @param {any} [init] */
    constructor(type, init) {
      super(type, init);
      for (const field of fields) state(this)[field] = init?.[field] ?? defaults[field];
    }
  };
  expose(Object.defineProperty(Kind, "name", { value: name }), ...fields);
  return Kind;
}

module.exports = { Event, EventTarget, eventKind, fire, listen, page, unlisten };
