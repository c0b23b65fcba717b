// How each host words the misuse of these APIs, and what Node does with a listener's error.
const host = require("../host.js");

const inNode = host.name === "node";

/** @type {(error: Error, code: string) => Error} */
const withCode = (error, code) => Object.assign(error, { code });

/** @type {(method: string, problem: string) => string} */
const failedTo = (method, problem) => `Failed to execute '${method}' on 'EventTarget': ${problem}.`;

/** @type {(argument: string, Class: string, value: unknown) => Error} */
function notAnInstance(argument, Class, value) {
  const shown = typeof value === "string" ? `'${value}'` : host.format(value);
  const expected = `The "${argument}" argument must be an instance of ${Class}`;
  const error = new TypeError(`${expected}. Received type ${typeof value} (${shown})`);
  return withCode(error, "ERR_INVALID_ARG_TYPE");
}

/** @param {unknown} value */
function notAListener(value) {
  if (inNode) return notAnInstance("listener", "EventListener", value);
  return new TypeError(failedTo("addEventListener", "parameter 2 is not of type 'Object'"));
}

/** @param {any} event Something that is no event, or one that is being dispatched. */
function cannotDispatch(event) {
  if (!event?.eventPhase) {
    if (inNode) return notAnInstance("event", "Event", event);
    return new TypeError(failedTo("dispatchEvent", "parameter 1 is not of type 'Event'"));
  }
  if (inNode) {
    const error = new Error(`The event "${event.type}" is already being dispatched`);
    return withCode(error, "ERR_EVENT_RECURSION");
  }
  const { DOMException } = require("./dom-exception.js");
  const message = failedTo("dispatchEvent", "The event is already being dispatched");
  return new DOMException(message, "InvalidStateError");
}

/** @param {string} method */
function bodyIsUsed(method) {
  const [inNodeWords, browserWords] =
    method === "clone"
      ? ["Response.clone: Body has already been consumed.", "Response body is already used"]
      : ["Body is unusable: Body has already been read", "body stream already read"];
  return new TypeError(
    inNode ? inNodeWords : `Failed to execute '${method}' on 'Response': ${browserWords}`,
  );
}

/** @param {(error: Error) => void} reject That of a request which may have no body. */
function rejectBody(reject) {
  const problem = "Request with GET/HEAD method cannot have body.";
  if (inNode) require("./node-fetch.js").afterTicks(1, () => reject(new TypeError(problem)));
  else reject(new TypeError(`Failed to execute 'fetch' on 'Window': ${problem}`));
}

/** @param {unknown} error */
function throwOnNextTick(error) {
  /** @type {any} */ (globalThis).process.nextTick(() => {
    throw error;
  });
}

/**
 * Calls a listener as Node does: its error, or its rejection, is thrown from a tick.
 * @param {Function} listener
 * @param {unknown} self
 * @param {unknown} event
 */
function callAsNode(listener, self, event) {
  try {
    const result = listener.call(self, event);
    if (typeof result?.then === "function") result.then(undefined, throwOnNextTick);
  } catch (error) {
    throwOnNextTick(error);
  }
}

module.exports = { bodyIsUsed, callAsNode, cannotDispatch, notAListener, rejectBody };
