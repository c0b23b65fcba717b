/*---
title: An await in front of setTimeout
order: 9
host: browser
hints:
  - >-
    What does `setTimeout` return?
  - >-
    It returns the timer's id, a number. Awaiting something that is not
    a promise pauses for one microtask.
explanation: >-
  `setTimeout` returns a number, not a promise, so `await` has no way to
  wait for the timer. After the script's `plate`, `boil` resumes in the
  first checkpoint and prints `toast`. The timers follow when they are
  due: `juice`, then `egg`.
---*/
async function boil() {
  await setTimeout(() => console.log("egg"), 100);
  console.log("toast");
}

boil();
setTimeout(() => console.log("juice"), 0);
console.log("plate");
