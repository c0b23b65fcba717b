/*---
title: Asking for a frame
order: 1
host: browser
hints:
  - >-
    Can the browser render while the script or a microtask is running?
  - >-
    A frame comes after the checkpoint, and at sixty frames a second it
    is never far away.
explanation: >-
  The script ends and its microtask runs. The next frame is at most
  about 17 ms away, so `draw` comes long before the 300 ms timer.
---*/
setTimeout(() => console.log("timer"), 300);
requestAnimationFrame(() => console.log("draw"));
Promise.resolve().then(() => console.log("promise"));
console.log("script");
