/*---
title: Three beeps and a doorbell
order: 1
host: browser
hints:
  - >-
    At what times does the interval fall due, and where does 150 ms fit
    among them?
  - >-
    `clearInterval` cancels the runs still to come. It does not stop the
    function that is running.
explanation: >-
  The interval falls due at 100, 200 and 300 ms, so the doorbell at 150
  ms lands between the first two beeps. The third run clears the
  interval and then carries on to its last line, so `beep 1` is still
  printed.
---*/
let left = 3;

const id = setInterval(() => {
  if (left === 1) clearInterval(id);
  console.log("beep", left);
  left -= 1;
}, 100);

setTimeout(() => console.log("doorbell"), 150);
console.log("armed");
