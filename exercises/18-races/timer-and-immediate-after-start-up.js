/*---
title: A timer and an immediate, then a slow start
order: 2
host: node
hints:
  - >-
    What decides the usual race between a zero timer and an immediate?
  - >-
    It depends on whether the timer is due when the loop first looks. Is
    there any doubt about that here?
explanation: >-
  There is no race here. The script holds the thread for 50 ms after
  setting the timers, so both are certain to be due when the loop
  starts, and in a CommonJS script the loop starts with its timers.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

setImmediate(() => console.log("flush"));
setTimeout(() => console.log("poll"), 0);
setTimeout(() => console.log("retry"), 0);
blockFor(50);
console.log("booted");
