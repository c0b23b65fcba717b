/*---
title: A generator in a loop, with a microtask waiting
order: 7
host: browser
hints:
  - >-
    Does the stack empty at a `yield`?
  - >-
    `yield` returns to whoever called `next`, here the loop. No queue is
    involved.
explanation: >-
  The loop and the generator hand control back and forth on one stack:
  `ace`, `shuffle`, `king`. The script is underneath all the time, so it
  goes on to `table` before the microtask can print `joker`.
---*/
function* deal() {
  yield "ace";
  console.log("shuffle");
  yield "king";
}

queueMicrotask(() => console.log("joker"));

for (const card of deal()) {
  console.log(card);
}
console.log("table");
