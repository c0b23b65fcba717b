/*---
title: One loop, three moments
order: 2
host: browser
hints:
  - >-
    How many variables named `i` are there, and how many named `copy`?
  - >-
    Each callback reads its variables when it runs. The loop is over
    before the first microtask.
explanation: >-
  There is one `i`, and it is 2 by the time any callback runs. There is
  a new `copy` for each pass of the loop. The two direct lines come
  first, then both microtasks, then both timers.
---*/
for (var i = 0; i < 2; i++) {
  const copy = i;
  setTimeout(() => console.log("timer", copy, i), 0);
  Promise.resolve().then(() => console.log("then", copy, i));
  console.log("loop", i);
}
