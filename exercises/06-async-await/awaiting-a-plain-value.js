/*---
title: Awaiting something that is already there
order: 2
host: browser
hints:
  - >-
    Does `await` pause even when there is nothing to wait for?
  - >-
    It always does. The rest of the function becomes a microtask, and
    the caller carries on.
explanation: >-
  `paint` runs as far as its `await` and prints `brush`. The value is
  ready, so the rest of the function goes straight into the microtask
  queue. The script prints `bucket`, the checkpoint prints `green`, and
  the timer prints `ladder`.
---*/
async function paint() {
  console.log("brush");
  const colour = await "green";
  console.log(colour);
}

setTimeout(() => console.log("ladder"), 0);
paint();
console.log("bucket");
