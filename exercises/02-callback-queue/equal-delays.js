/*---
title: Timers that share a delay
order: 4
host: browser
hints:
  - >-
    When `remind` returns, is the call stack empty?
  - >-
    Run the whole script first, and note each timer as it is set.
  - >-
    Timers with the same delay keep the order in which they were set.
explanation: >-
  Returning from `remind` or `planEvening` does not empty the stack,
  because the script is still under them. So `sofa` and `tea` print
  before any timer. The three timers have the same delay, so they run in
  the order they were set: `dishes`, `laundry`, `bins`.
---*/
function remind(chore) {
  setTimeout(() => console.log(chore), 50);
}

function planEvening() {
  remind("dishes");
  console.log("sofa");
  remind("laundry");
}

planEvening();
remind("bins");
console.log("tea");
