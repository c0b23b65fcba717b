/*---
title: A spinner and a cache
order: 4
host: browser
hints:
  - >-
    Is the callback called in the same way for both visits?
  - >-
    The second time, the avatar is in the cache, and the callback runs
    before `getAvatar` returns.
explanation: >-
  On the first visit the callback waits for a timer, so the spinner is
  shown and then hidden. On the second, the cache calls back at once:
  the spinner is hidden first and then shown, and stays on the screen
  for good. Calling `queueMicrotask(callback)` in the cached case would
  give both visits the same order.
---*/
let cached = false;

function getAvatar(callback) {
  if (cached) return callback();
  setTimeout(() => {
    cached = true;
    callback();
  }, 50);
}

function visit(page) {
  getAvatar(() => console.log("hide", page));
  console.log("show", page);
}

visit("home");
setTimeout(() => visit("about"), 200);
