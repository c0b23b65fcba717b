/*---
title: Awaiting the next frame
order: 6
host: browser
page: <p id="status">idle</p>
hints:
  - >-
    When `resolve` is called inside a frame, how soon does `save`
    resume?
  - >-
    It resumes in the checkpoint after that frame callback. The frame is
    not over yet.
explanation: >-
  The first frame callback resolves the promise, and `save` resumes in
  the checkpoint straight after it, still inside the frame. It
  overwrites the label before the second callback reads it, and before
  the browser paints. The user never sees `busy`.
---*/
const label = document.querySelector("#status");

async function save() {
  label.textContent = "busy";
  await new Promise((resolve) => requestAnimationFrame(resolve));
  console.log("working");
  label.textContent = "done";
}

save();
requestAnimationFrame(() => console.log("frame", label.textContent));
console.log("clicked");
