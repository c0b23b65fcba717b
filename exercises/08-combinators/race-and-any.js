/*---
title: The same promises, asked two questions
order: 5
host: browser
hints:
  - >-
    The first promise to settle is rejected. Which combinator cares?
  - >-
    `race` copies the first outcome of either kind. `any` waits for the
    first success.
explanation: >-
  At 100 ms `hare` is rejected. That settles the race: `race error
  hare`. `Promise.any` passes over the failure and takes the first
  fulfilment, at 200 ms: `any value tortoise`.
---*/
const after = (ms, value) =>
  new Promise((resolve) => setTimeout(() => resolve(value), ms));
const failAfter = (ms, reason) =>
  new Promise((_, reject) => setTimeout(() => reject(reason), ms));

const runners = [
  after(300, "snail"),
  failAfter(100, "hare"),
  after(200, "tortoise"),
];

Promise.any(runners)
  .then((name) => console.log("any value", name))
  .catch((name) => console.log("any error", name));
Promise.race(runners)
  .then((name) => console.log("race value", name))
  .catch((name) => console.log("race error", name));
