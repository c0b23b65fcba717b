/*---
title: An await one call down
order: 7
host: browser
hints:
  - >-
    Does the `await` inside `save` pause `quit` too?
  - >-
    An `await` pauses only the function it is written in. A caller waits
    only if it has an `await` of its own.
explanation: >-
  The first `save` pauses and hands back a promise that `quit` ignores,
  so `lights` prints at once. `quit` does await the second, so `door`
  follows `photos` at 100 ms. `notes` prints at 200 ms, after `quit` has
  finished.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function save(name, ms) {
  await sleep(ms);
  console.log(name);
}

async function quit() {
  save("notes", 200);
  console.log("lights");
  await save("photos", 100);
  console.log("door");
}

quit();
