// `window.event`, which a program may replace: https://dom.spec.whatwg.org/#interface-window-extensions
const { page } = require("../web/event-target.js");

Object.defineProperty(globalThis, "event", {
  configurable: true,
  get: () => page.event,
  set(value) {
    Object.defineProperty(globalThis, "event", { value, writable: true });
  },
});
