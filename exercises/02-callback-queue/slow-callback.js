/*---
title: A callback that takes its time
order: 10
host: browser
hints:
  - >-
    What happens to the 150 ms timer while `blockFor` is running?
  - >-
    The browser keeps time while JavaScript is busy. A timer that falls
    due joins the queue, but cannot interrupt.
  - >-
    Work out what the clock says when the 50 ms timer is set.
explanation: >-
  The first callback prints `flour` and holds the stack for 300 ms. The
  150 ms timer falls due meanwhile, but cannot interrupt, so `yeast`
  comes next. Then `water`, which has been waiting, runs late. The 50 ms
  timer was not set until 300 ms, so `salt` is due at 350 ms.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

setTimeout(() => {
  console.log("flour");
  blockFor(300);
  setTimeout(() => console.log("salt"), 50);
  console.log("yeast");
}, 0);

setTimeout(() => console.log("water"), 150);
