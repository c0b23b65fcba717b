/*---
title: The same form, sent by a test
order: 6
host: browser
page: <button id="send">Send</button>
hints:
  - >-
    When the first listener pauses at `await`, is the call stack empty
    this time?
  - >-
    The script is still in the middle of `send.click()`. No microtask
    runs until the script is over.
explanation: >-
  `click()` calls both listeners on top of the script, so the stack is
  never empty between them. The second listener sees `valid` still
  false, and the first resumes only when the script has ended. A test
  can disagree with a real click for this reason alone.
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

send.click();
console.log("test over");
