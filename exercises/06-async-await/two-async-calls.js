/*---
title: Two calls of one async function
order: 6
host: browser
hints:
  - >-
    When the first call pauses, who has the thread?
  - >-
    Each `await` here sends the rest of that call to the back of the
    microtask queue.
explanation: >-
  The script starts both calls, and each serves and pauses. Kim's call
  resumes first, runs, and pauses again behind Raj's. Like two promise
  chains, the two calls advance one step each in turn.
---*/
async function play(name) {
  console.log(name, "serves");
  await null;
  console.log(name, "runs");
  await null;
  console.log(name, "scores");
}

play("Kim");
play("Raj");
