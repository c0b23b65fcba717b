/*---
title: The link after a finally
order: 9
host: browser
hints:
  - >-
    Is `finally` as quick to pass a value on as `then`?
  - >-
    `finally` must wait for whatever its callback returns, so behind the
    scenes it hands the chain a promise.
  - >-
    Count it as a `then` callback that returns a promise.
explanation: >-
  `rinse` prints in round 1. Behind the scenes `finally` returns a
  promise from that link, and adopting it takes rounds 2 and 3. So `dry`
  prints in round 4, two ticks later than it would after a `then`.
---*/
Promise.resolve()
  .finally(() => console.log("rinse"))
  .then(() => console.log("dry"));

Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"))
  .then(() => console.log("tick 3"))
  .then(() => console.log("tick 4"));
