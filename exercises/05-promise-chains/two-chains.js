/*---
title: Two chains at once
order: 3
host: browser
hints:
  - >-
    How many callbacks are in the microtask queue when the script ends?
  - >-
    A link is queued only when the link before it has returned, and it
    joins at the back.
explanation: >-
  Only the first link of each chain is queued by the script. `lion` runs
  and queues `tiger` behind `trout`; `trout` queues `carp` behind
  `tiger`; `tiger` queues `lynx` behind `carp`. The chains advance one
  link each in turn.
---*/
Promise.resolve()
  .then(() => console.log("lion"))
  .then(() => console.log("tiger"))
  .then(() => console.log("lynx"));

Promise.resolve()
  .then(() => console.log("trout"))
  .then(() => console.log("carp"));
