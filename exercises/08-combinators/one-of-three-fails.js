/*---
title: One failure among three
order: 3
host: browser
hints:
  - >-
    Does `Promise.all` wait for the rest once one promise is rejected?
  - >-
    It rejects at the first failure. It has no way to stop the other
    timers.
explanation: >-
  `car` prints at 100 ms. At 200 ms one input is rejected, so
  `Promise.all` rejects at once and the `catch` prints `no flight`.
  Nothing cancels the remaining work, so `hotel` still prints at 300 ms.
---*/
const after = (ms, value) =>
  new Promise((resolve) => setTimeout(() => resolve(value), ms));
const failAfter = (ms, reason) =>
  new Promise((_, reject) => setTimeout(() => reject(reason), ms));

Promise.all([
  after(300).then(() => console.log("hotel")),
  failAfter(200, "no flight"),
  after(100).then(() => console.log("car")),
])
  .then(() => console.log("holiday"))
  .catch((reason) => console.log(reason));
