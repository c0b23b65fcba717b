// Firing an event from code queues a task that calls the listeners, and returns at once.
const host = $$rule.host();

/** @type {(steps: () => void) => void} */
const queue =
  host.name === "node"
    ? /** @type {any} */ (globalThis).setTimeout
    : (steps) => host.task({ source: "timer", label: "event" }, steps);

/** @type {ProxyHandler<any>} */
const queueing = {
  get(target, method) {
    return (/** @type {unknown[]} */ ...values) => {
      queue(() => target[method](...values));
      return true;
    };
  },
};

$$rule.queued = (/** @type {object} */ target) => new Proxy(target, queueing);
