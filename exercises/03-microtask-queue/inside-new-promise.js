/*---
title: The function given to new Promise
order: 3
host: browser
hints:
  - >-
    Who calls the function given to `new Promise`, and when?
  - >-
    The executor is an ordinary call, made before `new Promise` returns.
    And `resolve` is not `return`.
explanation: >-
  After `plum`, `new Promise` calls the executor on the spot. It prints
  `cherry`, fulfils the promise and carries on to `grape`. Only the
  `then` callback is queued, so the script prints `melon` before
  `peach`.
---*/
console.log("plum");

const ripe = new Promise((resolve) => {
  console.log("cherry");
  resolve("peach");
  console.log("grape");
});

ripe.then((fruit) => console.log(fruit));
console.log("melon");
