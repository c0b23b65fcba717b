/*---
title: A promise inside a timer
order: 1
host: browser
hints:
  - >-
    How many tasks does the loop run before it looks at the microtask
    queue again?
  - >-
    There is a checkpoint after every task, even when another task is
    ready.
explanation: >-
  The first timer queues a microtask and prints `drum`. The checkpoint
  after that task prints `violin`. The second timer has been ready all
  along, but `flute` has to wait for the next turn of the loop.
---*/
setTimeout(() => {
  Promise.resolve().then(() => console.log("violin"));
  console.log("drum");
}, 0);

setTimeout(() => console.log("flute"), 0);
