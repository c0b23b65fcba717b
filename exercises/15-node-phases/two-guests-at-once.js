/*---
title: Two timers that fall due together
order: 6
host: node
hints:
  - >-
    Does Node wait for the end of a phase before it runs microtasks?
  - >-
    There is a checkpoint after every callback, and it runs until the
    microtask queue is empty.
explanation: >-
  Both timers are due together, but Node runs a checkpoint after each,
  as a browser does. Ann's function gets through both of its awaits
  before Bob's timer is called. Node 10 and earlier ran both timers
  first, and many older articles still show that order.
---*/
async function welcome(name) {
  console.log("greet", name);
  await null;
  console.log("seat", name);
  await null;
  console.log("serve", name);
}

setTimeout(() => welcome("Ann"), 20);
setTimeout(() => welcome("Bob"), 20);
