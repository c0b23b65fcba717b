/*---
title: Slow work wrapped in a promise
order: 6
host: browser
hints:
  - >-
    Which thread runs the function passed to `new Promise`, and when?
  - >-
    The executor runs before `new Promise` returns. When the script
    ends, both a timer and a microtask are waiting.
explanation: >-
  A promise reports on work; it does not move the work anywhere. The
  executor blocks the script for 150 ms, so `resized` comes before
  `carry on`. The timer has been due since 20 ms, but the `then`
  callback is a microtask and goes first.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

setTimeout(() => console.log("spinner"), 20);

new Promise((resolve) => {
  blockFor(150);
  console.log("resized");
  resolve();
}).then(() => console.log("upload"));

console.log("carry on");
