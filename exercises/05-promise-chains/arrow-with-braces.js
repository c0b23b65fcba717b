/*---
title: Two arrow functions in a chain
order: 2
host: browser
hints:
  - >-
    What does the middle callback return?
  - >-
    An arrow function with braces returns nothing unless it says
    `return`. The chain does not fall back on the previous value.
explanation: >-
  The first arrow has no braces, so it returns 10 and the next prints
  `price 10`. That one works out `n + 1` and throws it away. It returns
  `undefined`, so the last callback prints `total undefined`.
---*/
Promise.resolve(5)
  .then((n) => n * 2)
  .then((n) => {
    console.log("price", n);
    n + 1;
  })
  .then((n) => console.log("total", n));
