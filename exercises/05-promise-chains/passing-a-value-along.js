/*---
title: A value passed down a chain
order: 1
host: browser
hints:
  - >-
    Where does the second callback's `n` come from?
  - >-
    Each `then` returns a new promise, which is fulfilled with whatever
    its callback returns.
explanation: >-
  The script builds the chain and prints `basket`. The first callback
  receives 3 and returns 6. That fulfils the next promise, whose
  callback receives 6 and returns 7 for the last one.
---*/
Promise.resolve(3)
  .then((n) => {
    console.log("apples", n);
    return n * 2;
  })
  .then((n) => {
    console.log("pears", n);
    return n + 1;
  })
  .then((n) => console.log("plums", n));

console.log("basket");
