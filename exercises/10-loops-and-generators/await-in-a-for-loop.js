/*---
title: An await in a for loop
order: 2
host: browser
hints:
  - >-
    When does the second sleep start?
  - >-
    `await` pauses the function, and the loop is part of the function.
explanation: >-
  The loop is paused for the first 300 ms, so `postcard` prints before
  any parcel. The second sleep starts only after `parcel 300`, and ends
  at 400 ms. Then the loop finishes and `van empty` prints.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function deliver() {
  for (const ms of [300, 100]) {
    await sleep(ms);
    console.log("parcel", ms);
  }
  console.log("van empty");
}

deliver();
setTimeout(() => console.log("postcard"), 200);
