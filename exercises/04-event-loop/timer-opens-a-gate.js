/*---
title: One timer, two waiting callbacks
order: 5
host: browser
hints:
  - >-
    Which task puts something in the microtask queue?
  - >-
    Go one task at a time, and empty the microtask queue completely
    after each.
explanation: >-
  The promise is pending through the script and the first timer, which
  prints `hen`. The second timer fulfils it and so queues both
  callbacks. The checkpoint after that task runs them all, `goat` and
  `cow`, before the third timer prints `pig`.
---*/
let open;
const gate = new Promise((resolve) => (open = resolve));

gate.then(() => console.log("goat"));

setTimeout(() => console.log("hen"), 0);
setTimeout(open, 0);
setTimeout(() => console.log("pig"), 0);

gate.then(() => console.log("cow"));
