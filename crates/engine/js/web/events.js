// Events and their dispatch: https://dom.spec.whatwg.org/#events
const host = require("../host.js");
const { page, unlisten } = require("./event-target.js");
const { expose, setState, state } = require("./interfaces.js");

const inNode = host.name === "node";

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

module.exports = { Event, dispatch, eventKind, fire };
