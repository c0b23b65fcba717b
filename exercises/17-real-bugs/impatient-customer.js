/*---
title: Two clicks on Pay
order: 6
host: browser
page: <button id="pay">Pay</button>
user: [{at: 100, click: "#pay"}, {at: 300, click: "#pay"}]
hints:
  - >-
    What is the value of `paid` when the second click arrives?
  - >-
    The first listener is paused for 700 ms, and a paused listener does
    not hold up the next click.
explanation: >-
  The guard is tested before the `await` and set after it. The second
  click arrives in between, finds `paid` still false, and the customer
  is charged twice. Set the flag on the line after the test, before
  anything can pause.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));
let paid = false;
let clicks = 0;

document.querySelector("#pay").addEventListener("click", async () => {
  const n = ++clicks;
  if (paid) return console.log("ignore", n);
  console.log("charge", n);
  await sleep(700);
  paid = true;
  console.log("receipt", n);
});
