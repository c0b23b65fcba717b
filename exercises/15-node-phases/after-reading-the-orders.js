/*---
title: Scheduling from a file callback
order: 3
host: node
files: {orders.txt: two teas}
hints:
  - >-
    In which phase does the callback of `readFile` run, and which phase
    comes next?
  - >-
    The timer is overdue by the time the callback returns, but the loop
    visits its phases in a fixed order.
explanation: >-
  The callback runs in the poll phase, and a checkpoint follows it. Next
  comes the check phase, with both immediates. The timer has been due
  for most of the 50 ms, and still has to wait for the loop to reach the
  timers phase.
---*/
const fs = require("node:fs");
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

fs.readFile("orders.txt", () => {
  setImmediate(() => console.log("pack"));
  setTimeout(() => console.log("invoice"), 0);
  setImmediate(() => console.log("label"));
  Promise.resolve().then(() => console.log("receipt"));
  blockFor(50);
});
