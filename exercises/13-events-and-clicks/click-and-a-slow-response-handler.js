/*---
title: A click and a slow response handler
order: 2
host: browser
network:
  /photos: {after: 50}
page: <button id="like">Like</button>
user: [{at: 300, click: "#like"}]
hints:
  - >-
    What is on the call stack at 300 ms, when the user clicks?
  - >-
    The response handler runs from 50 to 650 ms. When it returns, a
    microtask and a task are both waiting.
explanation: >-
  The response arrives at 50 ms and its handler keeps the thread until
  650 ms. The browser notices the click at 300 ms, but all it can do is
  queue a task. The next link of the chain is a microtask, so even
  `cached` gets in before the listener.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

const like = document.querySelector("#like");
like.addEventListener("click", () => console.log("liked"));

fetch("/photos")
  .then(() => {
    console.log("drawing");
    blockFor(600);
    console.log("drawn");
  })
  .then(() => console.log("cached"));
