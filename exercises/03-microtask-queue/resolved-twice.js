/*---
title: Two calls of resolve
order: 7
host: browser
hints:
  - >-
    Which call of `resolve` happens first?
  - >-
    A promise is fulfilled only once, and keeps its value for anyone who
    asks later. A second `resolve` is ignored, without an error.
explanation: >-
  The executor calls `resolve("heads")` during the script, so the first
  microtask prints `Ann sees heads`. The zero timer's `resolve` changes
  nothing, and it goes on to print `spin`. The promise still holds its
  value at 100 ms: `Bo sees heads`.
---*/
const coin = new Promise((resolve) => {
  setTimeout(() => {
    resolve("tails");
    console.log("spin");
  }, 0);
  resolve("heads");
});

coin.then((side) => console.log("Ann sees", side));

setTimeout(() => {
  coin.then((side) => console.log("Bo sees", side));
}, 100);
