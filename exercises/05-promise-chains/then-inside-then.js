/*---
title: A chain inside a chain
order: 8
host: browser
hints:
  - >-
    Which is queued first: the inner chain's first link, or the outer
    chain's second?
  - >-
    The inner `then` is called while the callback is running. The outer
    chain moves on when it returns.
  - >-
    The inner chain is not returned, so from there on these are two
    separate chains.
explanation: >-
  The first callback queues `mint`, prints `basil` and returns, which
  queues `thyme`. From there the two chains take turns: `mint` queues
  `sage`, and `thyme` queues `dill`.
---*/
Promise.resolve()
  .then(() => {
    Promise.resolve()
      .then(() => console.log("mint"))
      .then(() => console.log("sage"));
    console.log("basil");
  })
  .then(() => console.log("thyme"))
  .then(() => console.log("dill"));
