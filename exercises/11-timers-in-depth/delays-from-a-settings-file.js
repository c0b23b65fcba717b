/*---
title: Delays read from a settings file
order: 3
host: browser
hints:
  - >-
    What do `Number("150")` and `Number("300ms")` give?
  - >-
    A delay that cannot be read as a number, or is below zero, counts as
    0. Timers with the same delay run in the order they were set.
explanation: >-
  `"150"` converts to 150. `"300ms"` converts to `NaN`, which counts as
  0, and so does -50: a negative delay does not jump the queue. That
  leaves `toast` and `jam` as two zero timers in the order they were
  set, then `eggs` at 75 ms and `tea` at 150 ms.
---*/
const delays = { tea: "150", toast: "300ms", eggs: 75, jam: -50 };

setTimeout(() => console.log("tea"), delays.tea);
setTimeout(() => console.log("toast"), delays.toast);
setTimeout(() => console.log("eggs"), delays.eggs);
setTimeout(() => console.log("jam"), delays.jam);
