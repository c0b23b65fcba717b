/*---
title: An await inside forEach
order: 3
host: browser
hints:
  - >-
    Which function does this `await` pause?
  - >-
    Each call of the arrow function pauses and returns a promise.
    `forEach` ignores it and makes the next call.
explanation: >-
  The `await` belongs to the arrow function, not to `deliver`. `forEach`
  starts both sleeps and returns, so `van empty` prints during the
  script. The rest follows the clock: `parcel 100`, `postcard`, `parcel
  300`.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function deliver() {
  [300, 100].forEach(async (ms) => {
    await sleep(ms);
    console.log("parcel", ms);
  });
  console.log("van empty");
}

deliver();
setTimeout(() => console.log("postcard"), 200);
