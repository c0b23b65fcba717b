/*---
title: Switching tabs quickly
order: 1
host: browser
network:
  /inbox: {after: 400}
  /sent: {after: 50}
hints:
  - >-
    Do responses come back in the order the requests went out?
  - >-
    Work out when each response arrives. Each one overwrites `screen`.
explanation: >-
  `/sent` is requested at 100 ms and answers at 150 ms. `/inbox` was
  requested first but answers at 400 ms, and overwrites it. The user
  chose `sent` and is left looking at `inbox`.
---*/
let screen = "blank";

async function openTab(name) {
  await fetch("/" + name);
  screen = name;
  console.log("show", name);
}

openTab("inbox");
setTimeout(() => openTab("sent"), 100);
setTimeout(() => console.log("screen", screen), 700);
