/*---
title: A function that calls itself
order: 8
host: browser
hints:
  - >-
    How many calls of `dive` are on the stack when `pearl` prints?
  - >-
    Each call has its own `depth`, and each waiting call still has one
    line left to run.
  - >-
    The call that went on the stack last comes off first.
explanation: >-
  `dive(1)` and `dive(2)` each print `swim` and then wait for the call
  they made. `dive(3)` prints `pearl` and returns. The waiting calls
  finish from the top of the stack down, each with its own `depth`:
  `kick 2`, then `kick 1`.
---*/
function dive(depth) {
  if (depth === 3) {
    console.log("pearl");
    return;
  }
  console.log("swim", depth);
  dive(depth + 1);
  console.log("kick", depth);
}

dive(1);
