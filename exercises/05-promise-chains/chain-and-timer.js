/*---
title: A long chain and a zero timer
order: 5
host: browser
hints:
  - >-
    Does the chain know that its first callback set a timer?
  - >-
    A link waits only for what the previous callback returns. Each link
    is queued before the checkpoint can end.
explanation: >-
  The first callback sets a timer and returns `undefined`, so the chain
  has nothing to wait for. `star` and `sun` run in the same checkpoint.
  The timers follow in the order they were set: `moon`, `comet`.
---*/
setTimeout(() => console.log("moon"), 0);

Promise.resolve()
  .then(() => {
    setTimeout(() => console.log("comet"), 0);
  })
  .then(() => console.log("star"))
  .then(() => console.log("sun"));
