/*---
title: Every source fails
order: 7
host: browser
hints:
  - >-
    When can `Promise.any` be sure that nothing will succeed?
  - >-
    It rejects only after the last input has. Its error lists the
    reasons in the same way that `all` lists values.
explanation: >-
  After the first failure there is still hope, so `waiting` prints at
  200 ms. At 300 ms the last input fails and `Promise.any` rejects with
  an `AggregateError`. Its `errors` are in input order: `east west`.
---*/
const failAfter = (ms, reason) =>
  new Promise((_, reject) => setTimeout(() => reject(reason), ms));

Promise.any([failAfter(300, "east"), failAfter(100, "west")])
  .then((value) => console.log(value))
  .catch((error) => console.log(error.errors.join(" ")));

setTimeout(() => console.log("waiting"), 200);
