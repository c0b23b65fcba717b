/*---
title: An async callback for filter
order: 5
host: browser
hints:
  - >-
    What does `filter` get back from each call of `isRipe`?
  - >-
    It gets a promise, and asks only whether that is truthy. Every
    object is.
explanation: >-
  Each call pauses and returns a promise, which is truthy, so `filter`
  keeps everything and the script prints `kept fig pear`. The tests
  finish afterwards in microtasks, and nobody reads their answers.
---*/
async function isRipe(fruit) {
  await null;
  console.log("tested", fruit);
  return fruit === "fig";
}

const ripe = ["fig", "pear"].filter(isRipe);
console.log("kept", ripe.join(" "));
