/*---
title: A timer set for one second
order: 1
host: browser
hints:
  - >-
    Who does the waiting: your script, or the browser?
  - >-
    `setTimeout` hands the function and the delay to the browser, then
    returns at once.
explanation: >-
  `setTimeout` does not pause anything. It asks the browser to start a
  timer and returns, so the script goes on and prints `Me first`. A
  second later the browser puts `printHello` in the callback queue, and
  it runs on the empty stack.
---*/
function printHello() {
  console.log("Hello");
}

setTimeout(printHello, 1000);
console.log("Me first");
