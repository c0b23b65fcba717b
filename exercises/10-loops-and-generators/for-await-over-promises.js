/*---
title: A for await over an array
order: 8
host: browser
hints:
  - >-
    When do the two timers start, and in which order does the loop look
    at their promises?
  - >-
    The whole array is built first. `for await` then takes its items in
    order, not as they finish.
explanation: >-
  Both timers start when the array is built, so `baked bun` prints at
  100 ms. The loop is still waiting for the first item. After `baked
  pie` it serves the pie, and then the bun, which has been ready for a
  while.
---*/
function bake(name, ms) {
  return new Promise((resolve) => {
    setTimeout(() => {
      console.log("baked", name);
      resolve(name);
    }, ms);
  });
}

async function serve() {
  for await (const name of [bake("pie", 200), bake("bun", 100)]) {
    console.log("served", name);
  }
}

serve();
