/*---
title: Two ways to wrap a promise
order: 4
host: browser
hints:
  - >-
    Which of the two makes a new promise?
  - >-
    `Promise.resolve` hands a built-in promise straight back. A new
    promise has to adopt it, which takes two ticks.
explanation: >-
  `Promise.resolve(gift)` is `gift` itself, so `ribbon` prints in round
  1. The new promise spends rounds 1 and 2 adopting `gift`, so `paper`
  prints in round 3.
---*/
const gift = Promise.resolve();

new Promise((resolve) => resolve(gift))
  .then(() => console.log("paper"));

Promise.resolve(gift)
  .then(() => console.log("ribbon"));

Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"))
  .then(() => console.log("tick 3"))
  .then(() => console.log("tick 4"));
