/*---
title: A tick queued by a tick
order: 2
host: node
hints:
  - >-
    When does Node move on from the tick queue to the microtask queue?
  - >-
    Only when the tick queue is empty. A new tick joins the back of that
    queue.
explanation: >-
  `oak` and `elm` are in the tick queue when the script ends, and `oak`
  adds `fir` behind `elm`. Node runs all three before it looks at the
  microtask queue, where `moss` has been waiting since the first line.
---*/
queueMicrotask(() => console.log("moss"));

process.nextTick(() => {
  process.nextTick(() => console.log("fir"));
  console.log("oak");
});

process.nextTick(() => console.log("elm"));
