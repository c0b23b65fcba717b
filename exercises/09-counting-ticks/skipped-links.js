/*---
title: Links that have nothing to do
order: 1
host: browser
hints:
  - >-
    When a `catch` has no error to handle, how does the value get past
    it?
  - >-
    A link whose callback is skipped still takes a microtask to pass the
    value on.
explanation: >-
  Each `catch` spends one tick passing the value along, without calling
  its callback. That puts `bee` in the third round. Its chain was
  started before the ruler, so it goes ahead of `tick 3`.
---*/
Promise.resolve()
  .catch(() => console.log("moth"))
  .catch(() => console.log("wasp"))
  .then(() => console.log("bee"));

Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"))
  .then(() => console.log("tick 3"))
  .then(() => console.log("tick 4"));
