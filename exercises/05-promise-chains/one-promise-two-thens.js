/*---
title: Two calls of then on one promise
order: 4
host: browser
hints:
  - >-
    Which promise is each printing callback attached to?
  - >-
    `then` never changes the promise it is called on. It makes a new
    one.
  - >-
    Two callbacks are attached to `start`, and both are queued by the
    script.
explanation: >-
  Both callbacks on `start` are queued at once, and both receive 1. The
  first returns 11 to a new promise, which queues the `north` callback
  behind the one already waiting. So `south 1` prints before `north 11`.
---*/
const start = Promise.resolve(1);

start
  .then((n) => n + 10)
  .then((n) => console.log("north", n));

start.then((n) => console.log("south", n));
