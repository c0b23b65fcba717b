/*---
title: Two counters from one function
order: 9
host: browser
hints:
  - >-
    How many times does `let count = 0` run?
  - >-
    Each call of `makeCounter` makes a new memory, and the function it
    returns keeps hold of that memory.
explanation: >-
  `makeCounter` runs twice, so there are two variables called `count`.
  Each outlives its frame, because the returned function still uses it.
  `dogs` counts 1 and 2, `cats` starts from its own 0, and `dogs` goes
  on to 3.
---*/
function makeCounter(name) {
  let count = 0;
  return function () {
    count += 1;
    console.log(name, count);
  };
}

const cats = makeCounter("cats");
const dogs = makeCounter("dogs");

dogs();
dogs();
cats();
dogs();
