/*---
title: Very small delays in Node
order: 7
host: node
hints:
  - >-
    What is the smallest delay that a Node timer can have?
  - >-
    Anything below 1 is treated as 1. Timers with the same delay run in
    the order they were set.
explanation: >-
  Node turns a delay of 0 into 1 ms, so `pear`, `plum` and `lime` all
  have the same delay and run in the order they were set. The 60 ms
  timer comes last.
---*/
setTimeout(() => console.log("kiwi"), 60);
setTimeout(() => console.log("pear"), 1);
setTimeout(() => console.log("plum"), 0);
setTimeout(() => console.log("lime"));
