/*---
title: Promise.all with nothing slow in it
order: 8
host: browser
hints:
  - >-
    How does `Promise.all` find out that an input is fulfilled?
  - >-
    It calls `then` on every input, straight away. Those callbacks all
    land in the same round.
explanation: >-
  `Promise.all` attaches a callback to each input, and all three run in
  round 1, along with `solo`. The third fulfils the combined promise, so
  `choir` prints in round 2. The cost is one tick, however many inputs
  there are.
---*/
const ready = Promise.resolve();

Promise.all([ready, ready, ready])
  .then(() => console.log("choir"));

ready.then(() => console.log("solo"));

Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"))
  .then(() => console.log("tick 3"))
  .then(() => console.log("tick 4"));
