/*---
title: A delete button inside a row
order: 7
host: browser
page: <div id="row"><button id="bin">Delete</button></div>
user: [{at: 100, click: "#bin"}]
hints:
  - >-
    Does the browser wait for the promise that a listener returns?
  - >-
    All the listeners for one click run in one task. The sleep ends in a
    later task.
explanation: >-
  The button's listener returns at its `await`, and the event bubbles on
  to the row within the same task. By the time the sleep ends, the event
  has finished its trip, so `stopPropagation` has nothing to stop. Call
  it before the first `await`.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));
const row = document.querySelector("#row");
const bin = document.querySelector("#bin");

row.addEventListener("click", () => console.log("open row"));

bin.addEventListener("click", async (event) => {
  console.log("confirm");
  await sleep(100);
  event.stopPropagation();
  console.log("deleted");
});
