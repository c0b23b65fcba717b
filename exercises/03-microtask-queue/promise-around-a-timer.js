/*---
title: A promise that a timer resolves
order: 6
host: browser
hints:
  - >-
    Is there anything in the microtask queue when the script ends?
  - >-
    Microtasks go first only once they are in the queue. This promise is
    pending until its timer's callback runs.
  - >-
    After `resolve`, the timer's callback still has a line to run.
explanation: >-
  The promise is pending when the script prints `coffee` and ends, so
  there is no microtask and `letter` runs. At 100 ms the other timer
  calls `resolve`, which queues the `then` callback, and finishes with
  `doorbell`. Then the stack is empty and `book` prints.
---*/
const parcel = new Promise((resolve) => {
  setTimeout(() => {
    resolve("book");
    console.log("doorbell");
  }, 100);
});

parcel.then((item) => console.log(item));
setTimeout(() => console.log("letter"), 0);
console.log("coffee");
