/*---
title: A zero timer and a one-second loop
order: 5
host: whiteboard
hints:
  - >-
    The timer is due long before the loop ends. Can its callback
    interrupt the loop?
  - >-
    When `blockFor1Sec` returns, look at what is still on the call
    stack.
explanation: >-
  `printHello` joins the callback queue at 0 ms and sits there for the
  whole second. Even when `blockFor1Sec` returns, the script is still on
  the stack, so `Me first` prints at 1001 ms. Only then is the stack
  empty, and `Hello` prints at 1002 ms. A delay is a minimum.
---*/
function printHello() {
  console.log("Hello");
}
function blockFor1Sec() {
  const end = Date.now() + 1000;
  while (Date.now() < end) {}
}

setTimeout(printHello, 0);
blockFor1Sec();
console.log("Me first");
