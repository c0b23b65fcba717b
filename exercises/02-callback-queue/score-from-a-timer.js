/*---
title: A value that a timer fills in
order: 6
host: browser
hints:
  - >-
    Has the timer's callback run by the time `loadScore` reaches
    `return`?
  - >-
    `return score` hands back the value that `score` holds at that
    moment.
explanation: >-
  `loadScore` sets a timer and returns while `score` is still 0, so the
  script prints `got 0`. The callback runs after the script and prints
  `stored 42`, too late for the caller. Code that needs the result of a
  callback has to run from that callback.
---*/
function loadScore() {
  let score = 0;
  setTimeout(() => {
    score = 42;
    console.log("stored", score);
  }, 0);
  return score;
}

console.log("got", loadScore());
