/*---
title: Autosave on an interval
order: 7
host: browser
hints:
  - >-
    Does `setInterval` look at the promise that `save` returns?
  - >-
    The callback returns at its `await`. Write down when each save
    starts, then add the time it sleeps.
explanation: >-
  As far as the interval knows, `save` is over when it reaches `await`.
  Save 1 starts at 100 ms and sleeps until 400 ms. Save 2 starts on time
  at 200 ms and is done at 250 ms. The older save finishes last, which
  in a real editor would overwrite the newer text.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));
let saves = 0;

async function save() {
  const n = ++saves;
  if (n === 2) clearInterval(id);
  console.log("saving", n);
  await sleep(n === 1 ? 300 : 50);
  console.log("saved", n);
}

const id = setInterval(save, 100);
