/*---
title: A heartbeat beside a short job
order: 9
host: node
hints:
  - >-
    Which of these timers keep the process alive?
  - >-
    `unref` does not cancel a timer. The timer still runs for as long as
    something else keeps the loop turning.
explanation: >-
  Only the 250 ms timer keeps the process alive. The interval gets to
  run at 100 and 200 ms. Once the job is done nothing holds the loop
  open, so Node exits without a third beat and without `give up`.
---*/
let beats = 0;

process.on("exit", () => console.log("exit"));
setInterval(() => console.log("beat", ++beats), 100).unref();
setTimeout(() => console.log("give up"), 1000).unref();
setTimeout(() => console.log("job done"), 250);
