/*---
title: The top level of an ES module
order: 8
host: node
module: true
hints:
  - >-
    Which queue is Node already emptying when it runs the top level of
    an ES module?
  - >-
    The module's code runs inside a microtask. Compare it with a tick
    queued after an `await`.
explanation: >-
  Node runs an ES module from inside a microtask, so when the top level
  ends it carries on with the microtask queue, and both links of the
  chain run. The tick queue comes next and the loop last. As CommonJS,
  the same code prints `tick` straight after `module`.
---*/
setImmediate(() => console.log("immediate"));
process.nextTick(() => console.log("tick"));

Promise.resolve()
  .then(() => console.log("parse"))
  .then(() => console.log("check"));

console.log("module");
