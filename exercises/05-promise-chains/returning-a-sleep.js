/*---
title: A callback that returns a promise
order: 6
host: browser
hints:
  - >-
    What does the chain do when a callback returns a pending promise?
  - >-
    The next link waits for that promise. Nothing else does.
explanation: >-
  The first callback prints `knead` and returns a promise that is
  pending for 200 ms, so `bake` is not queued until then. The thread is
  free meanwhile: the other microtask prints `wipe`, and the 100 ms
  timer prints `sweep`.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

Promise.resolve()
  .then(() => {
    console.log("knead");
    return sleep(200);
  })
  .then(() => console.log("bake"));

setTimeout(() => console.log("sweep"), 100);
Promise.resolve().then(() => console.log("wipe"));
