/*---
title: A chain with odd arguments
order: 4
host: browser
hints:
  - >-
    Which of the arguments to `then` are functions?
  - >-
    Arguments are worked out while the chain is being built. A `then`
    without a function passes the value on, and that takes a microtask.
  - >-
    `finally` passes the value on too, whatever its callback returns.
explanation: >-
  `console.log("owl")` is called while the script builds the chain, so
  it is first. That link and the next have no function, so each passes
  `ant` along at the cost of one microtask. Meanwhile the other chain
  prints `bee` and `cow`. Then `finally` prints `elk`, its return value
  is ignored, and `ant` reaches the end.
---*/
Promise.resolve("ant")
  .then(console.log("owl"))
  .then(Promise.resolve("fox"))
  .finally(() => {
    console.log("elk");
    return "hen";
  })
  .then((value) => console.log(value));

Promise.resolve()
  .then(() => console.log("bee"))
  .then(() => console.log("cow"));
