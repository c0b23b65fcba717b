/*---
title: Three functions, two calls
order: 1
host: browser
hints:
  - >-
    Does writing a function down run it?
  - >-
    Skip the definitions and follow the last three lines. One function
    is never called.
explanation: >-
  A definition only stores a function under a name. The body runs when
  the function is called, so the script prints `sort`, then `fold`, then
  `wash`. Nothing calls `dry`, so it never prints.
---*/
function wash() {
  console.log("wash");
}
function dry() {
  console.log("dry");
}
function fold() {
  console.log("fold");
}

console.log("sort");
fold();
wash();
