// `setTimeout` moves the clock on by its delay, and calls its callback before it returns.
const host = /** @type {any} */ (globalThis);
const { setTimeout } = host;

/** @type {(callback: unknown, delay: unknown, ...values: unknown[]) => unknown} */
host.setTimeout = (callback, delay, ...values) => {
  $$rule.host().block(Number(delay));
  if (typeof callback === "function") callback(...values);
  return setTimeout(() => {});
};
