// Watches the calls of `resolve` and `reject`.
const { note, mark } = $$rule;

/** @type {WeakSet<object>} The `resolve` and `reject` functions that a timer calls directly. */
const timed = new WeakSet();

$$rule.seeTimed = (callback) => timed.add(callback);

$$rule.seeExecutor = (executor) => (/** @type {Function[]} */ ...settlers) => {
  let calls = 0;
  const watched = settlers.map((settle) => function own(/** @type {unknown} */ value) {
    const before = mark();
    settle(value);
    if (++calls > 1) note("settles twice");
    if (mark() > before && !timed.has(own)) note("settling queues handlers");
  });
  try {
    executor(...watched);
  } catch (error) {
    note("throws at once");
    throw error;
  }
};
