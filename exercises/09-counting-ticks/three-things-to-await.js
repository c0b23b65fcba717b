/*---
title: Three things to await
order: 2
host: browser
hints:
  - >-
    Is either of the two promises still pending when it is awaited?
  - >-
    `await` uses a built-in promise as it is. A fulfilled one costs the
    same as a plain value.
explanation: >-
  Both promises are already fulfilled, so all three calls are queued at
  once and resume in the first round, in the order they paused, ahead of
  `tick 1`. Older engines took three ticks to await a promise; current
  ones take one.
---*/
async function ready() {}

async function wait(name, thing) {
  await thing;
  console.log(name);
}

wait("kiwi", Promise.resolve());
wait("date", ready());
wait("lime", 7);

Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"));
