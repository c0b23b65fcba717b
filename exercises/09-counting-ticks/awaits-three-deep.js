/*---
title: Awaits three calls deep
order: 6
host: browser
hints:
  - >-
    How many functions are paused when `outer()` returns, and how many
    of them are in the queue?
  - >-
    Each function that finishes fulfils its promise, which queues the
    function that was awaiting it.
explanation: >-
  All three functions are paused, but only `inner` is queued. It
  finishes in round 1, `middle` in round 2, and `outer` resumes in round
  3, ahead of the ruler. The calls were made in one go, but they finish
  one tick at a time.
---*/
async function inner() {
  await null;
}
async function middle() {
  await inner();
}
async function outer() {
  await middle();
  console.log("shell");
}

outer();

Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"))
  .then(() => console.log("tick 3"))
  .then(() => console.log("tick 4"));
