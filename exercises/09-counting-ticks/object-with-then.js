/*---
title: An object with a then method
order: 7
host: browser
hints:
  - >-
    Does `await` call the object's `then` on the spot?
  - >-
    A thenable's `then` is called from a microtask. When it calls
    `resolve`, the paused function is queued.
explanation: >-
  `await` wraps the thenable in a promise and queues a microtask to call
  its `then`, so `hall` prints first. Round 1 prints `knock` and fulfils
  the wrapper. Round 2 resumes `answer` with `guest`.
---*/
const thenable = {
  then(resolve) {
    console.log("knock");
    resolve("guest");
  },
};

async function answer() {
  console.log(await thenable);
}

answer();
Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"));
console.log("hall");
