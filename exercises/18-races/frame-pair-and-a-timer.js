/*---
title: Two frame callbacks and a zero timer
order: 6
host: browser
races: true
hints:
  - >-
    Do you know how far away the next frame is?
  - >-
    The timer may run before the frame or after it. Can it run in the
    middle?
explanation: >-
  The next frame may be due at once or some 16 ms from now, so `timer`
  may come before it or after it. It can never come between `sky` and
  `sea`, which belong to one frame, and the microtask is always ahead of
  all three.
---*/
requestAnimationFrame(() => console.log("sky"));
setTimeout(() => console.log("timer"), 0);
requestAnimationFrame(() => console.log("sea"));
Promise.resolve().then(() => console.log("promise"));
