/*---
title: A microtask queued by a helper
order: 4
host: browser
hints:
  - >-
    When `save` returns, is the stack empty?
  - >-
    A checkpoint happens when the stack empties, not each time a
    function returns.
explanation: >-
  `save` queues a microtask and prints `pen`. It returns to the timer's
  callback, which is still on the stack and prints `paper`. Now the
  stack is empty, so the checkpoint prints `disk` before the next task
  prints `stamp`.
---*/
function save() {
  queueMicrotask(() => console.log("disk"));
  console.log("pen");
}

setTimeout(() => {
  save();
  console.log("paper");
}, 0);

setTimeout(() => console.log("stamp"), 0);
