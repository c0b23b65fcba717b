// `await` on a plain value or a settled promise carries on without pausing.

/** @type {any} */
let operand;

$$rule.isReady = (/** @type {any} */ value) => {
  operand = value;
  return value instanceof Promise ? $$rule.isSettled(value) : typeof value?.then !== "function";
};
$$rule.value = () => (operand instanceof Promise ? $$rule.outcome(operand) : operand);
$$rule.operand = () => operand;
$$rule.same = (/** @type {unknown} */ value) => value;
