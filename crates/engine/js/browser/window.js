// The global object as an event target: https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
const host = require("../host.js");
const { EventTarget, handlerProperty, page } = require("../web/event-target.js");
const { setState, state } = require("../web/interfaces.js");

/** @param {any} target @param {string} type */
function onListen(target, type) {
  const isClicked = type === "click" && host.given.user.length > 0;
  if (!isClicked) require("./listening.js")(target, type);
}

setState(globalThis, {
  listeners: new Map(),
  handlers: new Map(),
  onListen,
  callHandler(/** @type {Function} */ handler, /** @type {any} */ event) {
    // `onerror` alone gets the parts of its event, and returns `true` to cancel it.
    const parts = event.type === "error" && state(event).parts;
    if (handler.apply(globalThis, parts || [event]) === !!parts) event.preventDefault();
  },
});

/**
 * Defines one of the window's `on…` properties.
 * @param {string} name
 */
function defineHandler(name) {
  Object.defineProperty(globalThis, name, handlerProperty(name.slice(2)));
}

if (!Object.hasOwn(globalThis, "event")) {
  Object.defineProperty(globalThis, "event", {
    configurable: true,
    get: () => page.event,
    set(value) {
      Object.defineProperty(globalThis, "event", { value, writable: true });
    },
  });
}

/** @param {unknown} error */
function reportError(error) {
  const raise = () => {
    throw error;
  };
  host.call(raise, undefined, []);
}

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

module.exports = {
  addEventListener,
  defineHandler,
  dispatchEvent,
  onListen,
  removeEventListener,
  reportError,
};
