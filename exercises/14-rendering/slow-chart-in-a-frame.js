/*---
title: A slow callback in a frame
order: 5
host: browser
hints:
  - >-
    The timer falls due while `blockFor` is running. Can a task run in
    the middle of a frame?
  - >-
    Only microtasks run between two callbacks of the same frame.
explanation: >-
  The rendering step runs every callback on its list before the loop
  takes another task. The timer is overdue by the time the chart is
  done, and it still waits for `legend`.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

requestAnimationFrame(() => {
  setTimeout(() => console.log("tooltip"), 10);
  blockFor(80);
  console.log("chart");
});

requestAnimationFrame(() => console.log("legend"));
