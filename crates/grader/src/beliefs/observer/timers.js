// Watches the delays of timers.
const host = /** @type {any} */ (globalThis);
const { note } = $$rule;

/** A browser adjusts a short delay only in a timer that several others have led to. */
const MAX_UNCLAMPED_TIMERS = 4;
let shortTimers = Object.hasOwn(host, "setImmediate") ? MAX_UNCLAMPED_TIMERS : 0;

for (const name of ["setTimeout", "setInterval"]) {
  const set = host[name];
  host[name] = (/** @type {any} */ callback, /** @type {any} */ delay = 0, /** @type {unknown[]} */ ...values) => {
    if (typeof callback === "function") $$rule.seeTimed?.(callback);
    const isNested = $$rule.job() > 0 || shortTimers >= MAX_UNCLAMPED_TIMERS;
    const isShort = delay < 4 && isNested && ++shortTimers > MAX_UNCLAMPED_TIMERS;
    if (isShort || delay !== (delay | 0)) note("odd delay");
    return set(callback, delay, ...values);
  };
}
