/*---
title: A function that sleeps
order: 3
host: browser
hints:
  - >-
    What does `await` pause: the function, or the program?
  - >-
    At the `await`, `nap` leaves the stack and its caller carries on.
explanation: >-
  `nap` prints `pillow`, starts a timer and leaves the stack. The script
  goes on to print `radio`, and the free thread runs `phone` at 100 ms.
  At 200 ms the promise is fulfilled and `nap` resumes with `yawn`.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function nap() {
  console.log("pillow");
  await sleep(200);
  console.log("yawn");
}

nap();
setTimeout(() => console.log("phone"), 100);
console.log("radio");
