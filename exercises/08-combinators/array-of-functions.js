/*---
title: What goes into the array
order: 8
host: browser
hints:
  - >-
    Which of the two functions is called?
  - >-
    `Promise.all` does not call the functions in its array. An item that
    is not a promise is treated as a value that is already there.
explanation: >-
  `iron()` is called while the array is built, and prints `steam` before
  `hanger`. `wash` is never called: the function itself goes in and
  comes out as a value. The results are that function and the string
  `"flat"`.
---*/
async function wash() {
  console.log("soap");
  return "clean";
}
async function iron() {
  console.log("steam");
  return "flat";
}

Promise.all([wash, iron()]).then((results) => {
  console.log(typeof results[0], typeof results[1]);
});
console.log("hanger");
