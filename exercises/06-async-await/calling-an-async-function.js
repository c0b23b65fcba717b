/*---
title: An async function with no await
order: 1
host: browser
hints:
  - >-
    What in this program could make `feed` pause?
  - >-
    `async` does not postpone a function. Its body starts as soon as it
    is called.
explanation: >-
  Calling an async function pushes a frame and runs the body, like any
  call. `feed` has no `await`, so it runs to its end between `barn` and
  `fence`.
---*/
async function feed() {
  console.log("hay");
}

console.log("barn");
feed();
console.log("fence");
