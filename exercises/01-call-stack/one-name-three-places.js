/*---
title: One name in three places
order: 5
host: browser
hints:
  - >-
    How many separate variables are called `colour`?
  - >-
    A function looks for a name in its own memory, then in the code
    written around it. It never looks in its caller's memory.
explanation: >-
  `paint` changes its own parameter and prints `wall blue`, leaving the
  other two variables alone. `inspect` has no `colour`, so it uses the
  one in the code around it, the global, and prints `door red`. That
  `decorate` is below it on the stack makes no difference.
---*/
let colour = "red";

function paint(colour) {
  colour = "blue";
  console.log("wall", colour);
}
function decorate() {
  const colour = "green";
  paint(colour);
  inspect();
}
function inspect() {
  console.log("door", colour);
}

decorate();
