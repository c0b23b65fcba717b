/*---
title: A request sent before slow work
order: 3
host: browser
network:
  /parcel: {after: 300}
hints:
  - >-
    Who does the waiting for a response: your thread or the browser?
  - >-
    The request leaves when `fetch` is called, and its 300 ms pass while
    `blockFor` runs. Work out the timer's deadline too.
explanation: >-
  The browser carries the request while your code is busy, so the
  response is already waiting when the script ends at 400 ms. It cannot
  interrupt the script, so `packed` comes first. The timer is set at 400
  ms and is not due until 600 ms.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

fetch("/parcel").then(() => console.log("parcel"));
blockFor(400);
setTimeout(() => console.log("lunch"), 200);
console.log("packed");
