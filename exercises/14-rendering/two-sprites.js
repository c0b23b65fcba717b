/*---
title: Two sprites in one frame
order: 3
host: browser
hints:
  - >-
    What is on the call stack between one frame callback and the next?
  - >-
    The browser calls each frame callback on an empty stack, as it does
    the listeners of a user's click.
explanation: >-
  Both callbacks belong to the same frame, but a checkpoint follows each
  of them. The microtask that `ship` queues therefore runs before `rock`
  is called.
---*/
function animate(name) {
  requestAnimationFrame(() => {
    Promise.resolve().then(() => console.log("check", name));
    console.log("move", name);
  });
}

animate("ship");
animate("rock");
