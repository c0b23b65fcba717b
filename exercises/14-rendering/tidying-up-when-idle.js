/*---
title: Tidying up when there is time
order: 9
host: browser
hints:
  - >-
    When does the browser count as idle?
  - >-
    Not while a microtask is waiting, and not in the middle of a frame.
explanation: >-
  The idle callback is requested first and runs last. The microtask runs
  as soon as the first frame callback returns, and the second frame
  callback is part of the same frame. Only after the frame does the
  browser have nothing better to do.
---*/
requestAnimationFrame(() => {
  requestIdleCallback(() => console.log("tidy"));
  Promise.resolve().then(() => console.log("promise"));
  console.log("header");
});

requestAnimationFrame(() => console.log("footer"));
