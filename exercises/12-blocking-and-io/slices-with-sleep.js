/*---
title: Three slices with a sleep between them
order: 9
host: browser
hints:
  - >-
    What can the event loop do while `work` is sleeping?
  - >-
    Each slice takes 100 ms. Find the first gap between slices in which
    the 150 ms timer is already due.
explanation: >-
  After each slice `work` waits for a timer, which is a task, so other
  tasks can get in between slices. In the first gap, at 100 ms, the
  timer is not yet due. It falls due during slice 2, cannot interrupt
  it, and runs in the second gap.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

async function work() {
  for (const n of [1, 2, 3]) {
    blockFor(100);
    console.log("slice", n);
    await sleep(1);
  }
}

setTimeout(() => console.log("timer"), 150);
work();
console.log("started");
