/*---
title: Handing a function to a function
order: 7
host: browser
hints:
  - >-
    In `twice(step)`, is `step` being called or handed over?
  - >-
    Inside `twice`, `action` is another name for `step`. Calling it is
    an ordinary call.
explanation: >-
  After `stretch`, the script hands `step` to `twice` without calling
  it. `twice` calls it like any other function, on top of the stack, so
  `left`, `hop` and `right` all print before `twice` returns and the
  script reaches `rest`.
---*/
function twice(action) {
  action("left");
  console.log("hop");
  action("right");
}

function step(foot) {
  console.log(foot);
}

console.log("stretch");
twice(step);
console.log("rest");
