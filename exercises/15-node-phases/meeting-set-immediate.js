/*---
title: Meeting setImmediate
order: 1
host: node
hints:
  - >-
    Despite its name, is an immediate a call, a microtask or a task?
  - >-
    It runs in the check phase of the loop's first turn. The loop does
    not stand waiting for a timer while an immediate is queued.
explanation: >-
  An immediate is a task, so the script and its microtask both come
  before it. On the first turn of the loop the 100 ms timer is not due,
  and the check phase runs the immediate.
---*/
setTimeout(() => console.log("timer"), 100);
setImmediate(() => console.log("immediate"));
Promise.resolve().then(() => console.log("promise"));
console.log("script");
