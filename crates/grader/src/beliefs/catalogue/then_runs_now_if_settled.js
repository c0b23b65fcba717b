// `then` on a settled promise calls the handler before it returns. `await` is unchanged.
const { then } = Promise.prototype;

Promise.prototype.then = function (/** @type {unknown[]} */ ...handlers) {
  return $$rule.atOnce(() => /** @type {any} */ (then).apply(this, handlers));
};
