/*---
title: The warm-up question
order: 1
host: browser
hints:
  - >-
    Which lines are printed before the script ends?
  - >-
    An executor runs at once, and `resolve()` does not end it. An async
    function runs at once too, as far as its first `await`.
  - >-
    Write the microtasks down in the order they are queued, and leave
    the timer for last.
explanation: >-
  The script prints `fig`, `plum`, `pear`, `lime` and `date`: neither
  calling an async function nor creating a promise puts anything off.
  The `await` queued its microtask before the `then` did, so `kiwi`
  comes before `yam`. The timer is a task and runs last.
---*/
async function outer() {
  console.log("fig");
  await inner();
  console.log("kiwi");
}
async function inner() {
  console.log("plum");
}

setTimeout(() => console.log("nut"), 0);
outer();

new Promise((resolve) => {
  console.log("pear");
  resolve();
  console.log("lime");
}).then(() => console.log("yam"));

console.log("date");
