/*---
title: A form sent by a user
order: 5
host: browser
page: <button id="send">Send</button>
user: [{at: 100, click: "#send"}]
hints:
  - >-
    When the first listener pauses at `await`, what is left on the call
    stack?
  - >-
    With a user's click, the browser calls each listener on an empty
    stack, and a checkpoint follows each one.
explanation: >-
  The first listener pauses and returns to the browser. No JavaScript is
  left on the stack, so microtasks run, and the listener finishes and
  sets `valid`. The second listener is called only after that
  checkpoint.
---*/
const send = document.querySelector("#send");
let valid = false;

send.addEventListener("click", async () => {
  console.log("checking");
  await null;
  valid = true;
  console.log("checked");
});
send.addEventListener("click", () => console.log("valid", valid));
