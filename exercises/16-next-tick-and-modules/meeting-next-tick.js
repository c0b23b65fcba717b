/*---
title: Meeting process.nextTick
order: 1
host: node
hints:
  - >-
    Does `nextTick` wait for the next turn of the loop?
  - >-
    When the script ends, Node empties two queues before the loop
    starts. The tick queue is one of them.
explanation: >-
  When the script ends Node empties the tick queue, then the microtask
  queue, and only then starts the loop. The names are misleading: the
  next tick comes sooner than the immediate.
---*/
setImmediate(() => console.log("immediate"));
Promise.resolve().then(() => console.log("promise"));
process.nextTick(() => console.log("tick"));
console.log("script");
