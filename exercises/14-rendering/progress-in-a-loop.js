/*---
title: A progress label updated in a loop
order: 2
host: browser
page: <p id="progress">0</p>
hints:
  - >-
    Each step takes longer than a frame. Does the event loop ever reach
    its rendering step between two of them?
  - >-
    `await null` leads to a microtask, and the browser does not render
    until the microtask queue is empty.
  - >-
    The frame callback reads the label when it runs, not when it was
    requested.
explanation: >-
  The three steps are the script and two microtasks, with no gap in
  which to render. The first frame comes when all the work is over, so
  the user sees the label jump from 0 to 90.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}
const label = document.querySelector("#progress");

async function work() {
  for (const percent of [30, 60, 90]) {
    label.textContent = percent;
    console.log("wrote", percent);
    blockFor(50);
    await null;
  }
}

requestAnimationFrame(() => console.log("frame", label.textContent));
work();
