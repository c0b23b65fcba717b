/*---
title: Ticks and promises from two immediates
order: 4
host: node
hints:
  - >-
    How often does Node empty the tick queue: once per phase, or once
    per callback?
  - >-
    After every callback it empties the tick queue and then the
    microtask queue.
explanation: >-
  Both immediates run in the same check phase, but each is followed by
  its own tick and then its own promise callback. Everything for `red`
  is over before `blue` begins.
---*/
function paint(colour) {
  Promise.resolve().then(() => console.log("promise", colour));
  process.nextTick(() => console.log("tick", colour));
  console.log("mix", colour);
}

setImmediate(() => paint("red"));
setImmediate(() => paint("blue"));
