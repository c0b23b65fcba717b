/*---
title: A promise resolved from a slow timer
order: 8
host: browser
hints:
  - >-
    When does the `gate` promise settle, and with which value?
  - >-
    Only the first `resolve` counts, and it queues the callbacks without
    calling them.
  - >-
    Work out the deadline of the inner timer from the moment it is set.
    Two other timers fall due during `blockFor`.
explanation: >-
  The 50 ms timer resolves the gate with `key` and blocks until 250 ms.
  It prints `ram` before any callback of the gate can run. The
  checkpoint then runs both of those, in the order they were attached.
  The timers follow by deadline: `card` at 120 ms, whose `resolve` is
  ignored, `bell` at 190 ms and `echo` at 270 ms.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

let open;
const gate = new Promise((resolve) => (open = resolve));

(async () => console.log("await", await gate))();
gate.then((value) => console.log("then", value));

setTimeout(() => console.log("bell"), 190);
setTimeout(() => {
  open("card");
  console.log("card");
}, 120);
setTimeout(() => {
  open("key");
  blockFor(200);
  setTimeout(() => console.log("echo"), 20);
  console.log("ram");
}, 50);
