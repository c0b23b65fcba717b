/*---
title: Timers and promises side by side
order: 2
host: browser
hints:
  - >-
    Do all four callbacks wait in the same queue?
  - >-
    Draw both queues as they stand when the script ends. One of them is
    emptied before the other is touched.
explanation: >-
  The script prints `swan` and leaves two callbacks in each queue. The
  microtask queue is emptied first, oldest first: `wren`, `lark`. Then
  the callback queue has its turn: `owl`, `crow`.
---*/
setTimeout(() => console.log("owl"), 0);
Promise.resolve().then(() => console.log("wren"));
setTimeout(() => console.log("crow"), 0);
Promise.resolve().then(() => console.log("lark"));
console.log("swan");
