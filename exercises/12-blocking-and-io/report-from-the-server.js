/*---
title: Slow work handed to a server
order: 7
host: browser
network:
  /report: {after: 350, body: yearly}
hints:
  - >-
    During which of the two reports is the thread free?
  - >-
    `blockFor` holds the thread from 0 to 150 ms. The request goes out
    after that and takes 350 ms more.
explanation: >-
  The weekly report is made on your thread, so `blink`, due at 50 ms, is
  held up until the function pauses at 150 ms. The yearly one is made by
  the server. Your thread is free while it waits, so `scroll` runs on
  time at 300 ms, before the response at 500 ms.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

async function makeReports() {
  blockFor(150);
  console.log("weekly");
  const response = await fetch("/report");
  console.log(await response.text());
}

setTimeout(() => console.log("blink"), 50);
setTimeout(() => console.log("scroll"), 300);
makeReports();
