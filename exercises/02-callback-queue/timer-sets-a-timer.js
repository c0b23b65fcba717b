/*---
title: A timer set by another timer
order: 9
host: browser
hints:
  - >-
    At what moment does the inner timer start counting?
  - >-
    Write down the time at which each timer is due, measured from the
    start of the script.
explanation: >-
  A delay counts from the moment `setTimeout` is called. The outer
  callback runs at 200 ms, sets a timer that is due at 400 ms and prints
  `fern`. So `ivy`, at 300 ms, comes before `moss`, and `reed`, at 600
  ms, comes after it.
---*/
setTimeout(() => {
  setTimeout(() => console.log("moss"), 200);
  console.log("fern");
}, 200);

setTimeout(() => console.log("ivy"), 300);
setTimeout(() => console.log("reed"), 600);
