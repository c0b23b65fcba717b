/*---
title: Cooking with forEach and Promise.all
order: 7
host: browser
hints:
  - >-
    Which of the four dishes does `main` wait for?
  - >-
    `forEach` throws the promises away, so all four start at 0 ms.
    `Promise.all` rejects at the first failure and cancels nothing.
explanation: >-
  `forEach` does not wait, so `table` is printed at once and all four
  timers run together. `soup` is done at 60 ms. The fish fails at 140
  ms, which rejects `Promise.all` there and then. The rice and the pie
  carry on regardless, and finish at 220 and 300 ms.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function cook(dish, ms) {
  await sleep(ms);
  if (dish === "fish") throw new Error(dish);
  console.log(dish);
}

async function main() {
  const extras = [["pie", 300], ["soup", 60]];
  extras.forEach(async ([dish, ms]) => await cook(dish, ms));
  console.log("table");
  try {
    await Promise.all([cook("rice", 220), cook("fish", 140)]);
    console.log("dinner");
  } catch (error) {
    console.log("burnt", error.message);
  }
}

main();
