/*---
title: An overdue timer and a slow microtask
order: 7
host: browser
hints:
  - >-
    The timer is long overdue when `blockFor` returns. Does the loop
    take that into account?
  - >-
    No task starts while the microtask queue holds anything, however
    long the task has waited.
explanation: >-
  The timer's callback is ready at 50 ms, in the middle of the first
  microtask. That microtask prints `bike` at 200 ms and leaves another
  behind it. The checkpoint is not over, so `tram` runs before `bus`.
  Waiting earns a task no priority.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

setTimeout(() => console.log("bus"), 50);

queueMicrotask(() => {
  blockFor(200);
  queueMicrotask(() => console.log("tram"));
  console.log("bike");
});
