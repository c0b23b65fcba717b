/*---
title: A timer and an immediate, each with a follow-up
order: 1
host: node
races: true
hints:
  - >-
    Which two callbacks race, and which lines are tied to one of them?
  - >-
    Either task may go first. Whichever does, its tick or microtask runs
    before the other task.
explanation: >-
  The timer and the immediate race, because the timer's 1 ms may or may
  not have passed when the loop starts. Each takes its follow-up with
  it: `bark` comes straight after `dog` and `purr` straight after `cat`.
  So there are two right answers, and both begin with `door`.
---*/
console.log("door");

setTimeout(() => {
  Promise.resolve().then(() => console.log("bark"));
  console.log("dog");
}, 0);

setImmediate(() => {
  process.nextTick(() => console.log("purr"));
  console.log("cat");
});
