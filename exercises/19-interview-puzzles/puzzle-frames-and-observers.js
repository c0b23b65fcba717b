/*---
title: Frames, an observer and an await
order: 10
host: browser
page: <p id="box"></p>
hints:
  - >-
    Which callbacks are in the first frame, and which microtasks follow
    each of them?
  - >-
    `step` resumes in the checkpoint after the first frame callback. Its
    second request is too late for that frame.
  - >-
    Changes share one call of the observer only if no checkpoint comes
    between them.
explanation: >-
  The script's two changes reach the observer in one call. In the first
  frame, `step` resumes, prints `walk` and makes a change, and the
  observer runs in that same checkpoint. `wave` is the second callback
  of that frame. `jump` has to wait for the next one.
---*/
const box = document.querySelector("#box");
const frame = () => new Promise((go) => requestAnimationFrame(go));

new MutationObserver((records) => {
  console.log("seen", records.length);
}).observe(box, { attributes: true });

async function step() {
  box.setAttribute("title", "a");
  await frame();
  box.setAttribute("title", "b");
  console.log("walk");
  await frame();
  console.log("jump");
}

step();
requestAnimationFrame(() => console.log("wave"));
box.setAttribute("title", "c");
console.log("stand");
