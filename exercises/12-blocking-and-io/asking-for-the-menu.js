/*---
title: Asking a server for the menu
order: 1
host: browser
network:
  /menu: {after: 150, body: soup}
hints:
  - >-
    Does anything have to wait while the request is on its way?
  - >-
    `load` pauses at its first `await` and stays paused for 150 ms. The
    thread is free for all of that time.
explanation: >-
  `load` prints `asking`, hands the request to the browser and pauses.
  The script finishes and the zero timer runs long before the server
  answers. At 150 ms a task fulfils the promise from `fetch`, and `load`
  goes on to print the status and then the body.
---*/
async function load() {
  console.log("asking");
  const response = await fetch("/menu");
  console.log("status", response.status);
  console.log(await response.text());
}

load();
setTimeout(() => console.log("water"), 0);
console.log("seated");
