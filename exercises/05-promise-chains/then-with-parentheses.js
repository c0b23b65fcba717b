/*---
title: What then is given
order: 9
host: browser
hints:
  - >-
    Is the first `then` given a function?
  - >-
    `shout("cave")` is a call, made while the chain is being built.
  - >-
    When `then` is given something that is not a function, it passes the
    promise's value on unchanged.
explanation: >-
  `shout("cave")` runs during the script, before `lake`. The first
  `then` receives the string `"echo"`, which is not a function, so it
  ignores it and passes the original value along. The last callback
  prints `hill`.
---*/
function shout(word) {
  console.log(word);
  return "echo";
}

Promise.resolve("hill")
  .then(shout("cave"))
  .then((word) => console.log(word));

console.log("lake");
