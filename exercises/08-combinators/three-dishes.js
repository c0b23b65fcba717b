/*---
title: Three dishes, one order
order: 1
host: browser
hints:
  - >-
    Do the three timers run one after another, or side by side?
  - >-
    `Promise.all` waits for the slowest. Each value keeps the place that
    its promise had in the array.
explanation: >-
  All three timers start during the script and finish by delay: `soup`,
  `fish`, `pie`. The last one fulfils `Promise.all`, whose values are in
  the order of the input, not the order of arrival: `pie soup fish`.
---*/
function cook(dish, ms) {
  return new Promise((resolve) => {
    setTimeout(() => {
      resolve(dish);
      console.log(dish);
    }, ms);
  });
}

Promise.all([cook("pie", 300), cook("soup", 100), cook("fish", 200)])
  .then((dishes) => console.log(dishes.join(" ")));
