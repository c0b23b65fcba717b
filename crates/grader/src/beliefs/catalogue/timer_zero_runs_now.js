// `setTimeout` with a zero or missing delay calls its callback before it returns.
const host = /** @type {any} */ (globalThis);
const { setTimeout } = host;

/** @type {(callback: unknown, delay: number, ...values: unknown[]) => unknown} */
host.setTimeout = (callback, delay, ...values) => {
  if (delay > 0 || typeof callback !== "function") return setTimeout(callback, delay, ...values);
  callback(...values);
  return setTimeout(() => {});
};
