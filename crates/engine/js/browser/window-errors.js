// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors
const host = require("../host.js");
const { eventKind, fire } = require("../web/events.js");
const { state } = require("../web/interfaces.js");

const ErrorEvent = eventKind("ErrorEvent", { message: "", error: undefined });
const PromiseRejectionEvent = eventKind("PromiseRejectionEvent", {
  promise: null,
  reason: undefined,
});

/**
 * Stands for an argument of `onerror` that depends on how the page is served.
 * @param {string} what
 */
function unknown(what) {
  const refuse = () => host.refuse(`the ${what} of an error, in \`onerror\``);
  return {
    [Symbol.toPrimitive]: refuse,
    toJSON: refuse,
    [Symbol.for("nodejs.util.inspect.custom")]: refuse,
  };
}

/** @param {any} error */
function announceError(error) {
  const isPlainObject = Object(error) === error && !(error instanceof Error);
  const message = `Uncaught ${isPlainObject ? Object.prototype.toString.call(error) : String(error)}`;
  const event = new ErrorEvent("error", { cancelable: true, message });
  const parts = [message, unknown("file"), unknown("line"), unknown("column"), error];
  Object.assign(state(event), { error, parts });
  return !fire(globalThis, event);
}

/** @type {(type: string) => (reason: unknown, promise: unknown) => boolean} */
const announceRejection = (type) => (reason, promise) => {
  const event = new PromiseRejectionEvent(type, { cancelable: type === "unhandledrejection" });
  Object.assign(state(event), { reason, promise });
  return !fire(globalThis, event);
};

/** @param {string} type An event that the window now has a listener for. */
function watch(type) {
  if (type === "error") return host.listen("error", announceError);
  const name = type === "unhandledrejection" ? "unhandledRejection" : "rejectionHandled";
  host.listen(name, announceRejection(type));
}

/** @param {unknown} error */
function reportError(error) {
  const raise = () => {
    throw error;
  };
  host.call(raise, undefined, []);
}

module.exports = { ErrorEvent, PromiseRejectionEvent, reportError, watch };
