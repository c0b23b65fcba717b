/*---
title: Switching tabs, with an AbortController
order: 3
host: browser
network:
  /inbox: {after: 400}
  /sent: {after: 100}
hints:
  - >-
    When is the first request's promise rejected, and when does its
    `catch` block get to run?
  - >-
    `abort()` rejects the promise at once, but the paused call resumes
    in a microtask, after the running code ends.
explanation: >-
  The second call aborts the first request and carries on to its own
  `await`. Only then does the first call resume, in a microtask, with an
  `AbortError`. So the old request's clean-up runs after the new request
  has started: take care if it hides a shared spinner.
---*/
let controller;

async function openTab(name) {
  controller?.abort();
  controller = new AbortController();
  console.log("load", name);
  try {
    await fetch("/" + name, { signal: controller.signal });
    console.log("show", name);
  } catch (error) {
    console.log(error.name, name);
  }
}

openTab("inbox");
setTimeout(() => openTab("sent"), 100);
