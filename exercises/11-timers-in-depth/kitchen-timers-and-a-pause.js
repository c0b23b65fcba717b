/*---
title: Three timers with slow work between them
order: 2
host: browser
hints:
  - >-
    What does the clock say at the moment each `setTimeout` is called?
  - >-
    A deadline is the time of the call plus the delay. Two of these
    calls happen at 200 ms.
explanation: >-
  The oven is set at 0 ms, so its deadline is 300 ms, and it keeps
  counting while `blockFor` runs. The other two are set at 200 ms: the
  toaster is due at 230 ms and the kettle at 380 ms. Timers run by
  deadline, so the longest delay ends up in the middle.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

setTimeout(() => console.log("oven"), 300);
blockFor(200);
setTimeout(() => console.log("kettle"), 180);
setTimeout(() => console.log("toaster"), 30);
