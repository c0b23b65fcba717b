/*---
title: A report on every promise
order: 4
host: browser
hints:
  - >-
    Can a rejected input make `Promise.allSettled` finish early, or
    reject?
  - >-
    It waits for every input. Each result has a `status` of `fulfilled`
    or `rejected`, and they keep the input's order.
explanation: >-
  The rejection at 100 ms is only noted. `gull` prints at 200 ms, and at
  300 ms the last input settles. The results are in input order:
  `fulfilled cod`, `rejected boot`. The `catch` has nothing to do.
---*/
const after = (ms, value) =>
  new Promise((resolve) => setTimeout(() => resolve(value), ms));
const failAfter = (ms, reason) =>
  new Promise((_, reject) => setTimeout(() => reject(reason), ms));

Promise.allSettled([after(300, "cod"), failAfter(100, "boot")])
  .then((results) => {
    for (const result of results) {
      console.log(result.status, result.value ?? result.reason);
    }
  })
  .catch(() => console.log("snag"));

setTimeout(() => console.log("gull"), 200);
