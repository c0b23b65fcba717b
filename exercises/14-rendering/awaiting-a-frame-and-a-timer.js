/*---
title: Awaiting a frame and then a timer
order: 7
host: browser
page: <p id="status">idle</p>
hints:
  - >-
    The timer is set during the frame. What has to finish before its
    task can run?
  - >-
    The second frame callback reads the label while `save` is paused at
    its second `await`.
explanation: >-
  `save` resumes inside the frame, but this time it sets a timer and
  pauses again. The frame carries on with the label still saying `busy`,
  and that is what gets painted. The work starts in the timer's task,
  after the frame.
---*/
const label = document.querySelector("#status");

async function save() {
  label.textContent = "busy";
  await new Promise((resolve) => requestAnimationFrame(resolve));
  await new Promise((resolve) => setTimeout(resolve, 0));
  console.log("working");
  label.textContent = "done";
}

save();
requestAnimationFrame(() => console.log("frame", label.textContent));
console.log("clicked");
