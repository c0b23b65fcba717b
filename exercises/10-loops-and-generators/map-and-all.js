/*---
title: An async callback for map
order: 4
host: browser
hints:
  - >-
    What is in `pending` when `map` returns?
  - >-
    `map` does not wait, but it keeps the promises. `Promise.all` waits,
    and keeps their order.
explanation: >-
  `map` starts both calls and returns two promises at once: `count 2`.
  The sleeps overlap, so `weighed 100` comes before `weighed 200`.
  `Promise.all` gives the values in the array's order: `prices 2 1`.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function weigh(grams) {
  await sleep(grams);
  console.log("weighed", grams);
  return grams / 100;
}

async function main() {
  const pending = [200, 100].map(weigh);
  console.log("count", pending.length);
  const prices = await Promise.all(pending);
  console.log("prices", prices.join(" "));
}

main();
