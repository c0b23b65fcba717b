/*---
title: Autosave that sets its own timer
order: 8
host: browser
hints:
  - >-
    At what moment is the timer for the second save set?
  - >-
    The 100 ms before the second save starts counting only after the
    first save has slept for 300 ms.
explanation: >-
  Save 1 runs from 100 to 400 ms, and only then sets the next timer,
  which is due at 500 ms. `typing` at 450 ms falls in the gap. A timeout
  that is set when the work ends can never overlap that work, however
  slow it is.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));
let saves = 0;

async function save() {
  const n = ++saves;
  console.log("saving", n);
  await sleep(n === 1 ? 300 : 50);
  console.log("saved", n);
  if (n < 2) setTimeout(save, 100);
}

setTimeout(save, 100);
setTimeout(() => console.log("typing"), 450);
