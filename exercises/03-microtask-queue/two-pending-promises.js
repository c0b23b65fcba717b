/*---
title: Two promises, resolved by hand
order: 5
host: browser
hints:
  - >-
    Does `then` on a pending promise put anything in a queue?
  - >-
    A callback joins the microtask queue when it has been attached and
    its promise is fulfilled, whichever happens later.
  - >-
    Build the queue from the last three lines alone.
explanation: >-
  The first three `then` calls only store callbacks. `serveCake()`
  queues `cake`, the next line queues `jam`, and `serveTea()` queues
  both of its promise's callbacks in the order they were attached:
  `tea`, `milk`.
---*/
let serveTea, serveCake;
const tea = new Promise((resolve) => (serveTea = resolve));
const cake = new Promise((resolve) => (serveCake = resolve));

tea.then(() => console.log("tea"));
cake.then(() => console.log("cake"));
tea.then(() => console.log("milk"));

serveCake();
Promise.resolve().then(() => console.log("jam"));
serveTea();
