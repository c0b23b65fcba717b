// Watches the callbacks of promises, and `await`.
const { note, mark, isReady } = $$rule;

/** @type {WeakSet<object>} */
const waitedFor = new WeakSet();
/** @type {WeakMap<object, string[]>} The signs that count once a promise is waited for. */
const ifWaitedFor = new WeakMap();

const seeWait = (/** @type {object} */ promise) => {
  waitedFor.add(promise);
  ifWaitedFor.get(promise)?.forEach((sign) => note(sign));
};

const { then } = /** @type {any} */ (Promise.prototype);
Promise.prototype.then = function (/** @type {unknown} */ onValue, /** @type {unknown} */ onReason) {
  if (isReady(this)) note("then on settled");
  if (waitedFor.has(this)) note("second handler");
  seeWait(this);
  /** @type {(handler: unknown, isRejection: boolean) => (outcome: unknown) => unknown} */
  const watch = (handler, isRejection) => (outcome) => {
    if (typeof handler !== "function") {
      note("hidden step");
      if (isRejection) throw outcome;
      return outcome;
    }
    const before = mark();
    const result = handler(outcome);
    const signs = isRejection ? ["chain recovers"] : [];
    if (mark() > before) signs.push("handler starts work");
    if (result === undefined && outcome !== undefined) signs.push("handler drops value");
    ifWaitedFor.set(link, signs);
    if (waitedFor.has(link)) seeWait(link);
    return result;
  };
  const link = then.call(this, watch(onValue, false), watch(onReason, true));
  return link;
};

$$rule.seeAwait = (operand) => {
  if (isReady(operand)) note("awaits ready");
  if (operand instanceof Promise) {
    note("awaits promise");
    seeWait(operand);
  } else if (!isReady(operand)) note("hidden step");
  return operand;
};
