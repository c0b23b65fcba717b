/*---
title: Checking a flag again and again
order: 8
host: browser
hints:
  - >-
    What has to happen before the timer's callback can set `ready`?
  - >-
    Every check that fails queues another microtask. Is the microtask
    queue ever empty between two checks?
explanation: >-
  The first check fails, and the script prints `watching`. From then on
  each check queues the next, so the checkpoint lasts until the tries
  run out: `gave up`. Only then can the timer print `flag set`. Without
  the limit, the timer would starve for ever.
---*/
let ready = false;

setTimeout(() => {
  ready = true;
  console.log("flag set");
}, 0);

function check(triesLeft) {
  if (ready) console.log("saw it");
  else if (triesLeft === 0) console.log("gave up");
  else queueMicrotask(() => check(triesLeft - 1));
}

check(1000);
console.log("watching");
