// https://dom.spec.whatwg.org/#aborting-ongoing-activities
const host = require("../host.js");
const { EventTarget } = require("./event-target.js");
const { Event, fire } = require("./events.js");
const { expose, setState, state } = require("./interfaces.js");

const inNode = host.name === "node";

/** @type {(name: string, browserWords: string, nodeWords: string) => Error} */
const exception = (name, browserWords, nodeWords) =>
  new (require("./dom-exception.js").DOMException)(inNode ? nodeWords : browserWords, name);

class AbortSignal extends EventTarget {
  constructor() {
    super();
    // The steps in `before` and `after` are the host's own, either side of the event.
    const steps = { before: [], after: [], followers: [] };
    Object.assign(state(this), { aborted: false, reason: undefined, ...steps });
  }
  throwIfAborted() {
    if (state(this).aborted) throw state(this).reason;
  }
  /** @param {unknown} [reason] */
  static abort(reason) {
    return abort(new AbortSignal(), reason);
  }
  /** @param {number} delay */
  static timeout(delay) {
    const signal = new AbortSignal();
    const label = `AbortSignal.timeout(${delay})`;
    const words = "The operation was aborted due to timeout";
    const expire = () => abort(signal, exception("TimeoutError", "signal timed out", words));
    const request = { label, delay: Math.max(Math.trunc(delay), inNode ? 1 : 0) };
    const task = host.task({ source: "timer", ...request }, expire);
    if (inNode) host.keepAlive(task, false);
    return signal;
  }
  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const follower = new AbortSignal();
    for (const signal of signals) {
      if (state(signal).aborted) return abort(follower, state(signal).reason);
      state(signal).followers.push(follower);
    }
    return follower;
  }
}
expose(AbortSignal, "aborted", "reason");

/** @param {AbortSignal} signal @param {unknown} reason */
function abort(signal, reason) {
  if (reason === undefined) {
    const words = "This operation was aborted";
    reason = exception("AbortError", "signal is aborted without reason", words);
  }
  // Every signal that follows this one is aborted before any listener hears of it.
  const affected = [];
  const reached = [signal];
  for (const each of reached) {
    if (state(each).aborted) continue;
    Object.assign(state(each), { aborted: true, reason });
    affected.push(each);
    reached.push(...state(each).followers);
  }
  for (const each of affected) {
    for (const step of state(each).before) step();
    fire(each, new Event("abort"));
    for (const step of state(each).after) step();
  }
  return signal;
}

class AbortController {
  constructor() {
    setState(this, { signal: new AbortSignal() });
  }
  /** @param {unknown} [reason] */
  abort(reason) {
    abort(state(this).signal, reason);
  }
}
expose(AbortController, "signal");

/**
 * Has a request rejected when `signal` is aborted, and says whether it already is.
 * @param {AbortSignal} signal
 * @param {(reason: unknown) => void} reject
 * @returns {boolean}
 */
function follow(signal, reject) {
  const own = state(signal) ?? host.refuse("a `signal` that is no `AbortSignal`");
  const now = () => reject(own.reason);
  const fail = inNode ? () => require("./node-fetch.js").afterTicks(1, now) : now;
  if (own.aborted) fail();
  else if (inNode) signal.addEventListener("abort", fail);
  else own.after.push(fail);
  return own.aborted;
}

module.exports = { AbortController, AbortSignal, follow };
