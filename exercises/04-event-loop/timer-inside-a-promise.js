/*---
title: A timer inside a promise
order: 2
host: browser
hints:
  - >-
    Which of the two `setTimeout` calls happens first?
  - >-
    A timer set by a microtask is an ordinary timer. It goes behind
    those set before it.
explanation: >-
  The script sets the `pine` timer and queues two microtasks. The first
  sets the `oak` timer and prints `elm`; the second prints `birch`. The
  timers then run in the order they were set, which is not the order
  they were written: `pine`, `oak`.
---*/
Promise.resolve().then(() => {
  setTimeout(() => console.log("oak"), 0);
  console.log("elm");
});

setTimeout(() => console.log("pine"), 0);
Promise.resolve().then(() => console.log("birch"));
