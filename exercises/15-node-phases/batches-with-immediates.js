/*---
title: Three batches, one immediate each
order: 8
host: node
hints:
  - >-
    How many batches run in one turn of the loop?
  - >-
    The loop looks at its timers once per turn. After which batch has
    150 ms gone by?
explanation: >-
  Each batch queues the next for the following turn, so the loop visits
  the timers phase between batches. At 100 ms the timer is not due. At
  200 ms it is, and it runs before batch 3. This is how you slice up
  slow work in Node.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

function batch(n) {
  blockFor(100);
  console.log("batch", n);
  if (n < 3) setImmediate(() => batch(n + 1));
}

setTimeout(() => console.log("health check"), 150);
setImmediate(() => batch(1));
