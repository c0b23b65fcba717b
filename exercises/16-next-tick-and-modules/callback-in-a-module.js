/*---
title: A callback inside an ES module
order: 9
host: node
module: true
hints:
  - >-
    Is it the kind of file that decides the order, or the place that
    `schedule` is called from?
  - >-
    The top level of a module is inside a microtask. A timer callback is
    not, whatever file it is written in.
explanation: >-
  The call from the top level happens inside a microtask, so its promise
  callback comes before its tick. The call from the timer is in an
  ordinary callback, after which Node starts with the tick queue as
  usual.
---*/
function schedule(place) {
  process.nextTick(() => console.log("tick", place));
  Promise.resolve().then(() => console.log("promise", place));
}

setTimeout(() => schedule("timer"), 50);
schedule("top");
