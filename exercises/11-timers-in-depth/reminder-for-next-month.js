/*---
title: A reminder for next month
order: 4
host: browser
hints:
  - >-
    What is the largest delay that a timer can hold?
  - >-
    Thirty days is 2,592,000,000 ms. A browser keeps the delay in a
    signed 32-bit integer, and `Infinity` does not fit in one either.
explanation: >-
  The longest delay is 2,147,483,647 ms, a little under 25 days. Thirty
  days wraps round to a negative number, which counts as 0, and
  `Infinity` converts to 0. So `renew` and `expire` are zero timers.
  They run in the order they were set, ahead of the 100 ms timer.
---*/
const day = 24 * 60 * 60 * 1000;

setTimeout(() => console.log("blink"), 100);
setTimeout(() => console.log("renew"), 30 * day);
setTimeout(() => console.log("expire"), Infinity);
console.log("saved");
