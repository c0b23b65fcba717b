/*---
title: An async generator and a slow reader
order: 9
host: browser
hints:
  - >-
    Does the generator work ahead while the reader sleeps?
  - >-
    It runs only when asked for a value. The loop asks once as it
    starts, and again each time its body finishes.
  - >-
    The first request is made before `read` has paused at all.
explanation: >-
  The loop asks for a page straight away, so `load 1` prints during the
  script, before `lamp`. The generator then stays paused at its `yield`
  until the loop's body has printed `read 1`. Only then does it go on to
  `load 2`.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function* pages() {
  for (const page of [1, 2]) {
    console.log("load", page);
    yield page;
  }
}

async function read() {
  for await (const page of pages()) {
    await sleep(100);
    console.log("read", page);
  }
}

read();
console.log("lamp");
