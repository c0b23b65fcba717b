/*---
title: Four ways to hand over a callback
order: 8
host: browser
hints:
  - >-
    `say` only makes a callback. For each one, who is it handed to?
  - >-
    Sort them into three groups: called on the spot, microtask queue,
    callback queue.
  - >-
    `queueMicrotask` and `then` use the same queue, and neither outranks
    the other.
explanation: >-
  `forEach` calls its callback during the script: `zinc`.
  `queueMicrotask` and `then` share one queue, which runs in order of
  arrival: `gold`, `iron`, `lead`. The timer's callback is a task, so
  `tin` is last.
---*/
const say = (word) => () => console.log(word);

setTimeout(say("tin"), 0);
queueMicrotask(say("gold"));
Promise.resolve().then(say("iron"));
[1].forEach(say("zinc"));
queueMicrotask(say("lead"));
