/*---
title: Three widgets, one profile
order: 7
host: browser
hints:
  - >-
    What does the cache hold while the first load is still in progress?
  - >-
    It holds the promise, and it holds it from the moment `load` first
    pauses.
explanation: >-
  The first call stores the promise before it has settled, so `menu`
  finds it and waits on the same load. Their callbacks run in the order
  they were attached. `footer` finds a fulfilled promise, and even then
  its callback waits for a microtask, so `scrolled` comes first.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));
let cache;

async function load() {
  console.log("loading");
  await sleep(100);
}
function getProfile() {
  if (!cache) cache = load();
  return cache;
}

getProfile().then(() => console.log("header"));
getProfile().then(() => console.log("menu"));
setTimeout(() => {
  getProfile().then(() => console.log("footer"));
  console.log("scrolled");
}, 250);
