/*---
title: How long all takes
order: 2
host: browser
hints:
  - >-
    In each function, when is the second `after` called?
  - >-
    The array is built before `Promise.all` sees it. An `await` inside
    the brackets pauses the building.
explanation: >-
  `together` starts both timers at once, so `canoe` prints at 200 ms.
  `alsoTogether` pauses on its first item before it starts the second,
  so `raft` prints at 400 ms, after `ferry`. `Promise.all` does not make
  work overlap; starting it without waiting does.
---*/
const after = (ms, value) =>
  new Promise((resolve) => setTimeout(() => resolve(value), ms));

async function together() {
  await Promise.all([after(200), after(200)]);
  console.log("canoe");
}
async function alsoTogether() {
  await Promise.all([await after(200), await after(200)]);
  console.log("raft");
}

alsoTogether();
together();
setTimeout(() => console.log("ferry"), 300);
