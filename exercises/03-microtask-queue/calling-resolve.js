/*---
title: Resolving a promise that has a callback waiting
order: 4
host: browser
hints:
  - >-
    What does `resolve` do with the callbacks that are waiting on its
    promise?
  - >-
    It moves them to the microtask queue and returns. The script is
    still on the stack.
explanation: >-
  `then` stores its callback on the pending promise. After `whistle`,
  `openGate()` fulfils the promise, which queues the callback but does
  not call it. The script prints `dog`, and `sheep` runs on the empty
  stack.
---*/
let openGate;
const gate = new Promise((resolve) => {
  openGate = resolve;
});

gate.then(() => console.log("sheep"));

console.log("whistle");
openGate();
console.log("dog");
