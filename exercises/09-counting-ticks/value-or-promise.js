/*---
title: Returning a value and returning a promise
order: 3
host: browser
hints:
  - >-
    What has to happen before a promise can take on the value of another
    promise?
  - >-
    One microtask calls `then` on the returned promise, and a second
    delivers its value.
  - >-
    Both first callbacks run in round 1. Count on from there.
explanation: >-
  Both first callbacks run in round 1. The plain value queues the next
  link for round 2: `loose`. The returned promise uses round 2 to
  subscribe and round 3 to deliver, so `boxed` prints in round 4. Each
  goes ahead of the ruler in its round.
---*/
Promise.resolve()
  .then(() => Promise.resolve("boxed"))
  .then((word) => console.log(word));

Promise.resolve()
  .then(() => "loose")
  .then((word) => console.log(word));

Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"))
  .then(() => console.log("tick 3"))
  .then(() => console.log("tick 4"));
