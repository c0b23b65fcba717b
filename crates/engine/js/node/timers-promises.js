// `node:timers/promises`. Each promise and `await` here is a tick that Node spends too.

const binding = require("./binding.js");
const AbortError = require("./abort-error.js");

/** @typedef {{ signal?: any, ref?: boolean }} Options */
/** @typedef {import("./binding.js").Timer} Timer */

/**
 * Why a timer cannot even start, if it cannot.
 *
 * @type {(delay: unknown, options: Options) => Error | undefined}
 */
function faultIn(delay, options) {
  if (delay !== undefined && typeof delay !== "number") {
    return binding.invalidArgument("delay", "of type number", delay);
  }
  if (typeof options !== "object" || options === null) {
    return binding.invalidArgument("options", "of type object", options);
  }
  const { signal } = options;
  if (signal !== undefined && !("aborted" in Object(signal))) {
    return binding.invalidArgument("options.signal", "an instance of AbortSignal", signal);
  }
  return signal?.aborted ? new AbortError(signal) : undefined;
}

/**
 * @param {(resolve: Function) => Timer} start
 * @param {(timer: Timer) => void} clear
 * @param {unknown} delay
 * @param {Options} options
 */
function wait(start, clear, delay, options) {
  const fault = faultIn(delay, options);
  if (fault) return Promise.reject(fault);
  const { signal, ref = true } = options;
  const fired = Promise.withResolvers();
  const timer = start(fired.resolve);
  if (!ref) timer.unref();
  if (!signal) return fired.promise;

  const abort = () => {
    clear(timer);
    fired.reject(new AbortError(signal));
  };
  signal.addEventListener("abort", abort);
  // With a signal, the answer comes five ticks later.
  const answer = Promise.withResolvers();
  fired.promise
    .then()
    .finally(() => signal.removeEventListener("abort", abort))
    .then(answer.resolve, answer.reject);
  return answer.promise;
}

/** @type {(delay?: number, value?: unknown, options?: Options) => Promise<unknown>} */
function setTimeout(delay, value, options = {}) {
  const start = (/** @type {Function} */ resolve) => binding.setTimeout(resolve, delay, value);
  return wait(start, binding.clearTimeout, delay, options);
}

/** @type {(value?: unknown, options?: Options) => Promise<unknown>} */
function setImmediate(value, options = {}) {
  const start = (/** @type {Function} */ resolve) => binding.setImmediate(resolve, value);
  return wait(start, binding.clearImmediate, undefined, options);
}

/** @type {(delay?: number, value?: unknown, options?: Options) => AsyncGenerator<unknown>} */
async function* setInterval(delay, value, options = {}) {
  const fault = faultIn(delay, options);
  if (fault) throw fault;
  const { signal, ref = true } = options;
  let roundsOwed = 0;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let idle;
  const wake = (/** @type {(() => Promise<void>) | undefined} */ outcome) => {
    idle?.resolve(outcome?.());
    idle = undefined;
  };
  const timer = binding.setInterval(() => (roundsOwed++, wake(undefined)), delay);
  if (!ref) timer.unref();
  const abort = () => {
    binding.clearInterval(timer);
    wake(() => Promise.reject(new AbortError(signal)));
  };
  signal?.addEventListener("abort", abort);
  try {
    while (roundsOwed > 0 || !signal?.aborted) {
      if (roundsOwed === 0) await (idle = Promise.withResolvers()).promise;
      yield value;
      roundsOwed--;
    }
    throw new AbortError(signal);
  } finally {
    binding.clearInterval(timer);
    signal?.removeEventListener("abort", abort);
  }
}

const scheduler = {
  yield: () => setImmediate(),
  /** @type {(delay?: number, options?: Options) => Promise<unknown>} */
  wait: (delay, options) => setTimeout(delay, undefined, options),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
