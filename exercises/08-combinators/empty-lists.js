/*---
title: Nothing to wait for
order: 9
host: browser
hints:
  - >-
    With no inputs, has every input been fulfilled? Has any input
    settled?
  - >-
    A promise that nothing can ever settle stays pending, and prints
    nothing.
explanation: >-
  With no inputs, `Promise.all` has nothing left to wait for and is
  fulfilled at once, so `all value` prints in the checkpoint between
  `script` and `timer`. `Promise.race` needs a first outcome that never
  comes, so neither of its callbacks runs.
---*/
const jobs = [];

setTimeout(() => console.log("timer"), 0);

Promise.race(jobs).then(
  () => console.log("race value"),
  () => console.log("race error"),
);
Promise.all(jobs).then(
  () => console.log("all value"),
  () => console.log("all error"),
);
console.log("script");
