/*---
title: Ticks and promises that queue each other
order: 11
host: node
hints:
  - >-
    Which queue does Node empty first, and when does it switch?
  - >-
    It switches only when the queue it is working on is empty, and it
    goes back and forth until both are.
  - >-
    Keep two lists. Add each new callback to the back of its own list.
explanation: >-
  The tick queue goes first: `iron`, and then `zinc`, which `iron`
  queued. The microtask queue now holds `gold` and `lead`, and `gold`
  adds `opal` behind them. `jade` was queued as a tick during the
  microtasks, so it waits for all three. The immediate needs the loop
  and is last.
---*/
setImmediate(() => console.log("ruby"));

Promise.resolve()
  .then(() => {
    process.nextTick(() => console.log("jade"));
    console.log("gold");
  })
  .then(() => console.log("opal"));

process.nextTick(() => {
  queueMicrotask(() => console.log("lead"));
  process.nextTick(() => console.log("zinc"));
  console.log("iron");
});
