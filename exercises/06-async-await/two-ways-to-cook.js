/*---
title: Starting and awaiting
order: 8
host: browser
hints:
  - >-
    When does each of the four sleeps start counting?
  - >-
    A timer starts when `sleep` is called, not when its promise is
    awaited.
explanation: >-
  `cookBeans` starts both timers before it pauses, so they overlap and
  `beans` prints at 200 ms. `cookRice` starts its second timer only when
  the first has finished, so `rice` prints at 400 ms. `guests` falls
  between them.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function cookRice() {
  await sleep(200);
  await sleep(200);
  console.log("rice");
}
async function cookBeans() {
  const soak = sleep(200);
  const boil = sleep(200);
  await soak;
  await boil;
  console.log("beans");
}

cookRice();
cookBeans();
setTimeout(() => console.log("guests"), 300);
