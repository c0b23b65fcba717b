/*---
title: An immediate queued by an immediate
order: 5
host: node
hints:
  - >-
    Which immediates are in the queue when the check phase begins?
  - >-
    A new immediate waits for the next turn of the loop. A microtask
    waits only for the current callback.
explanation: >-
  The first check phase runs `wash` and `rinse`, with a checkpoint
  between them for `drip`. `dry` is queued during that phase, so it runs
  on the next turn.
---*/
setImmediate(() => {
  setImmediate(() => console.log("dry"));
  Promise.resolve().then(() => console.log("drip"));
  console.log("wash");
});

setImmediate(() => console.log("rinse"));
