/*---
title: Two ways to name a function
order: 8
host: browser
hints:
  - >-
    What exactly does each `setTimeout` receive as its first argument?
  - >-
    Arguments are worked out before a call begins, and `buzz()` is a
    call.
explanation: >-
  `buzz()` calls the function on the spot and prints `buzz`. The second
  timer receives its return value, `undefined`, and so has nothing to
  do. The script prints `hum`, and then `ring`, which was handed over
  without being called, runs from the queue.
---*/
function ring() {
  console.log("ring");
}
function buzz() {
  console.log("buzz");
}

setTimeout(ring, 0);
setTimeout(buzz(), 100);
console.log("hum");
