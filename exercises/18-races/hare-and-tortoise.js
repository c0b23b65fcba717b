/*---
title: Two async functions side by side
order: 5
host: node
hints:
  - >-
    Does the clock, the disk or the network play any part here?
  - >-
    Every step is a microtask, and microtasks run in the order they were
    queued. `Promise.race` takes the first to settle.
explanation: >-
  Despite the name `Promise.race`, nothing is left to chance. The two
  functions take turns, one microtask each. The tortoise has one `await`
  fewer, so it returns first on every run, and the hare still runs to
  its end.
---*/
async function hare() {
  await null;
  console.log("hare runs");
  await null;
  console.log("hare naps");
  return "hare";
}

async function tortoise() {
  await null;
  console.log("tortoise walks");
  return "tortoise";
}

Promise.race([hare(), tortoise()]).then((name) => {
  console.log("winner", name);
});
