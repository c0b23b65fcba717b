/*---
title: What an async function returns
order: 4
host: browser
hints:
  - >-
    What does a call of an async function give back, even with no
    `await` in it?
  - >-
    It is always a promise, and a promise is an object. The returned
    value is what that promise is fulfilled with.
explanation: >-
  `getName` runs at once and prints `lookup`, but its caller gets a
  promise, not the string: `outside object`. The `then` callback
  receives the string in a microtask: `inside string`.
---*/
async function getName() {
  console.log("lookup");
  return "Ada";
}

const result = getName();

result.then((value) => console.log("inside", typeof value));
console.log("outside", typeof result);
