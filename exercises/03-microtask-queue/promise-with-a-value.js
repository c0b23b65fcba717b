/*---
title: A promise that already has its value
order: 1
host: browser
hints:
  - >-
    Does `then` ever call its callback before it returns?
  - >-
    On a fulfilled promise, `then` puts the callback in the microtask
    queue. That queue also waits for an empty stack.
explanation: >-
  The promise is fulfilled from the start, so `then` queues its callback
  at once. Queued is not run: the script prints `menu` and `napkin`, and
  `soup` follows when the stack is empty.
---*/
const order = Promise.resolve("soup");

console.log("menu");
order.then((dish) => console.log(dish));
console.log("napkin");
