/*---
title: A callback that takes its time
order: 10
host: browser
hints:
  - >-
    What happens to the 100 ms timer while `blockFor` is running?
  - >-
    The browser keeps time while JavaScript is busy. A timer that falls
    due joins the queue, but cannot interrupt.
  - >-
    A zero-delay callback joins the back of the queue, like any other.
explanation: >-
  The first callback prints `flour` and holds the stack for 300 ms.
  Meanwhile the 100 ms timer falls due and its callback joins the queue.
  The zero timer is set after that, so it lines up behind. The running
  callback finishes with `yeast`, and the queue gives `water`, then
  `salt`.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

setTimeout(() => {
  console.log("flour");
  blockFor(300);
  setTimeout(() => console.log("salt"), 0);
  console.log("yeast");
}, 0);

setTimeout(() => console.log("water"), 100);
