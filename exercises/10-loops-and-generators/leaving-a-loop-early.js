/*---
title: A break in a for await
order: 10
host: browser
hints:
  - >-
    What happens to a paused generator when its loop ends early?
  - >-
    `break` tells the generator to return, which runs its `finally`
    block. `for await` waits for that to finish.
explanation: >-
  After `oats`, `break` makes the generator return from its `yield`, so
  `rye` is never produced. Its `finally` block sleeps for 200 ms, and
  `bell` prints meanwhile. The loop is not over until `closed` has
  printed, so `report` is last.
---*/
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
async function* rows() {
  try {
    yield "oats";
    yield "rye";
  } finally {
    await sleep(200);
    console.log("closed");
  }
}
async function main() {
  for await (const row of rows()) {
    console.log(row);
    break;
  }
  console.log("report");
}
main();
setTimeout(() => console.log("bell"), 100);
