/*---
title: Three slices with an await between them
order: 8
host: browser
hints:
  - >-
    Which queue does the function wait in after `await null`?
  - >-
    The timer falls due during the second slice. Is the microtask queue
    ever empty before the last slice is over?
explanation: >-
  `await null` lets the rest of the script run, which is why `started`
  follows the first slice. After that each slice is a microtask that
  queues the next, so the event loop never gets to take a task. The
  timer waits for all three.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

async function work() {
  for (const n of [1, 2, 3]) {
    blockFor(100);
    console.log("slice", n);
    await null;
  }
}

setTimeout(() => console.log("timer"), 150);
work();
console.log("started");
