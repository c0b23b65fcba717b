/*---
title: A listener that throws
order: 8
host: browser
hints:
  - >-
    Does an error in a listener travel down the stack to the code that
    fired the event?
  - >-
    The browser stands between `dispatchEvent` and each listener, and an
    error gets no further than that. It is reported on the spot, as
    `Uncaught Error:` and its message.
explanation: >-
  Listeners run during `dispatchEvent`, but the browser shields each one
  from the rest. It reports the error at once, calls the next listener,
  and returns normally, so the `catch` block never runs.
---*/
const editor = new EventTarget();

editor.addEventListener("save", () => {
  throw new Error("plugin");
});
editor.addEventListener("save", () => console.log("backup"));

try {
  editor.dispatchEvent(new Event("save"));
  console.log("sent");
} catch {
  console.log("caught");
}
