// `scheduler.postTask` and `scheduler.yield`. https://wicg.github.io/scheduling-apis/
const host = require("../host.js");
const { expose, setState, state } = require("../web/interfaces.js");

/** @typedef {import("../host.js").Priority} Priority */

/**
 * What a task was posted with, which `yield` takes over.
 * @typedef {{ priority?: Priority, signal?: object }} Terms
 */

/** @type {Terms[]} By the number that `host.inherited` gives. */
const allTerms = [{}, { priority: "background" }];

/** @type {(value: unknown, failure: string) => Priority} */
function toPriority(value, failure) {
  const name = String(value);
  if (name === "user-blocking" || name === "user-visible" || name === "background") return name;
  const fault = `The provided value '${name}' is not a valid enum value of type TaskPriority.`;
  throw new TypeError(`Failed to ${failure}: ${fault}`);
}

/**
 * Asks for a task, and gives a promise that it settles unless the signal is aborted first.
 *
 * @param {Terms} terms
 * @param {{ source: "posted" | "yielded", label: string, delay?: number }} request
 * @param {(outcome: ReturnType<typeof host.promise>) => void} run
 */
function post({ priority, signal }, request, run) {
  const outcome = host.promise();
  const own = signal && state(signal);
  if (own?.aborted) {
    outcome.reject(own.reason);
    return outcome.promise;
  }
  // Only a task with no priority of its own follows that of its signal.
  const followers = priority ? undefined : own?.tasks;
  priority ??= own?.priority ?? "user-visible";
  const label = followers ? request.label : `${request.label} (${priority})`;
  const task = host.task({ ...request, label, priority }, () => {
    followers?.delete(task);
    run(outcome);
  });
  followers?.add(task);
  own?.before.push(() => {
    host.cancel(task);
    outcome.reject(own.reason);
  });
  return outcome.promise;
}

/** @type {(callback: unknown, options: any) => Terms & { delay: number }} */
function readArguments(callback, options) {
  const failure = "execute 'postTask' on 'Scheduler'";
  if (typeof callback !== "function") {
    throw new TypeError(`Failed to ${failure}: parameter 1 is not of type 'Function'.`);
  }
  const reading = (/** @type {string} */ name) =>
    `${failure}: Failed to read the '${name}' property from 'SchedulerPostTaskOptions'`;
  const { priority, signal, delay: wait = 0 } = options ?? {};
  const delay = Math.trunc(wait);
  if (!Number.isFinite(delay)) host.refuse("a `delay` for `postTask` that is no finite number");
  if (delay < 0) {
    const fault = "Value is outside the 'unsigned long long' value range.";
    throw new TypeError(`Failed to ${reading("delay")}: ${fault}`);
  }
  if (signal !== undefined && !(signal instanceof require("../web/abort.js").AbortSignal)) {
    host.refuse("a `signal` that is no `AbortSignal`");
  }
  if (priority === undefined) return { delay, signal };
  return { delay, signal, priority: toPriority(priority, reading("priority")) };
}

class Scheduler {
  constructor() {
    setState(this, {});
  }
  /** @param {Function} callback @param {unknown} [options] */
  postTask(callback, options) {
    let terms;
    try {
      terms = readArguments(callback, options);
    } catch (fault) {
      const { promise, reject } = host.promise();
      reject(fault);
      return promise;
    }
    const number = allTerms.push(terms) - 1;
    const label = `posted task ${callback.name}`.trim();
    return post(terms, { source: "posted", label, delay: terms.delay }, ({ resolve, reject }) => {
      let settle = resolve;
      const attempt = () => {
        let result;
        host.inherit(number);
        try {
          result = callback();
        } catch (error) {
          settle = reject;
          result = error;
        }
        host.inherit(0);
        return result;
      };
      // The callback's own microtasks run before its promise is settled.
      const result = host.call(attempt, undefined, []);
      settle(result);
    });
  }
  yield() {
    const terms = allTerms[host.inherited()];
    return post(terms, { source: "yielded", label: "return from yield" }, ({ resolve }) =>
      resolve(undefined),
    );
  }
}
expose(Scheduler);

module.exports = { Scheduler, scheduler: new Scheduler(), toPriority };
