/*---
title: A microtask that queues another
order: 3
host: browser
hints:
  - >-
    Where in the microtask queue does the inner callback go?
  - >-
    It joins at the back, and the checkpoint does not end until the
    queue is empty.
explanation: >-
  The first microtask prints `rain` and adds `hail` behind `fog`, which
  is already waiting. The checkpoint goes on until nothing is left,
  newcomers included, so both print before the timer's `snow`.
---*/
setTimeout(() => console.log("snow"), 0);

queueMicrotask(() => {
  queueMicrotask(() => console.log("hail"));
  console.log("rain");
});

queueMicrotask(() => console.log("fog"));
