const host = require("../host.js");
const { intercept, methodOf } = require("./iterators.js");
const stayDone = require("./stay-done.js");

/**
 * An item, as the pattern in the head of a loop takes it apart.
 *
 * @param {unknown} item
 */
function watch(item) {
  if (Array.isArray(item)) return item;
  return intercept(stayDone(item), false, (inner) =>
    through(inner, (next) => {
      try {
        return next();
      } catch {
        return host.refuse("an iterator that throws in the head of a loop, in a `try` in a loop");
      }
    }),
  );
}

/**
 * The iterator `inner`, with each of its steps taken by `step`.
 *
 * @param {any} inner
 * @param {(next: () => any) => unknown} step
 */
function through(inner, step) {
  const next = methodOf(inner, "next");
  return {
    next: () => step(next),
    get return() {
      return methodOf(inner, "return");
    },
  };
}

/**
 * The same items, watched for an iterator that throws. See `source/corrections/destructuring.rs`.
 *
 * @param {unknown} items
 */
module.exports = (items) =>
  intercept(items, false, (inner) =>
    through(inner, (next) => {
      const result = next();
      return result.done ? { done: true } : { value: watch(result.value) };
    }),
  );
