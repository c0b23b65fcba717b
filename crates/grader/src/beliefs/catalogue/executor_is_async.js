// The constructor queues the executor as a microtask.
const { queueMicrotask } = /** @type {any} */ (globalThis);

/** @type {(executor: Function) => (resolve: Function, reject: Function) => void} */
$$rule.later = (executor) => (resolve, reject) =>
  queueMicrotask(() => {
    try {
      executor(resolve, reject);
    } catch (error) {
      reject(error);
    }
  });
