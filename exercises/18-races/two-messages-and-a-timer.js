/*---
title: Two messages and a zero timer
order: 7
host: browser
races: true
hints:
  - >-
    Which of these three tasks come from the same source?
  - >-
    The browser may choose between sources, but it keeps the order
    within each.
explanation: >-
  `ping` and `pong` go through one port, so `ping` is always the
  earlier. The timer comes from another task source, and the standard
  lets a browser run it before, between or after them. Chromium usually
  takes these tasks in the order they were queued.
---*/
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => console.log(data);

port2.postMessage("ping");
setTimeout(() => console.log("timer"), 0);
port2.postMessage("pong");
console.log("sent");
