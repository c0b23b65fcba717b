// `then` on a settled promise calls the handler before it returns. `await` is unchanged.
const { then } = Promise.prototype;

Promise.prototype.then = function (onFulfilled, onRejected) {
  return $$rule.atOnce(() => /** @type {any} */ (then).call(this, onFulfilled, onRejected));
};
