/*---
title: Switching tabs, with a ticket for each request
order: 2
host: browser
network:
  /inbox: {after: 500}
  /sent: {after: 50}
  /spam: {after: 450}
hints:
  - >-
    When each response arrives, what are `ticket` and `latest`?
  - >-
    Every call has its own `ticket`, but they share `latest`. Check
    whether a newer call has started by the time each one resumes.
explanation: >-
  `sent` answers at 150 ms, while it is still the newest request, so it
  is shown. `spam` takes ticket 3 at 300 ms. `inbox` answers at 500 ms
  holding ticket 1 and is dropped, and `spam` is shown at 750 ms. The
  check does not stop a response from arriving; it stops it from being
  used.
---*/
let latest = 0;

async function openTab(name) {
  const ticket = ++latest;
  await fetch("/" + name);
  if (ticket === latest) console.log("show", name);
  else console.log("drop", name);
}

openTab("inbox");
setTimeout(() => openTab("sent"), 100);
setTimeout(() => openTab("spam"), 300);
