/*---
title: Frames requested from a frame
order: 4
host: browser
hints:
  - >-
    Which callbacks are already on the list when the first frame begins?
  - >-
    A callback requested during a frame goes on the list for the next
    one. Microtasks do not wait for that.
explanation: >-
  The first frame runs the two callbacks that the script requested, with
  the microtask `measure` between them. `slide` is requested during that
  frame, so it waits for the second.
---*/
requestAnimationFrame(() => {
  requestAnimationFrame(() => console.log("slide"));
  queueMicrotask(() => console.log("measure"));
  console.log("fade");
});

requestAnimationFrame(() => console.log("spin"));
