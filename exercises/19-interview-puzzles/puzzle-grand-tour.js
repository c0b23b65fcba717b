/*---
title: The grand tour of Node
order: 12
host: node
files: {trip.txt: Oslo}
hints:
  - >-
    In which phase does the file callback run, and what does `emit` do
    before it returns?
  - >-
    The listener runs at once, as far as its first `await`. After the
    callback come ticks, microtasks, the check phase and timers.
  - >-
    The listener's second `await` ends in the check phase. Was its
    immediate queued before or after the other one?
explanation: >-
  `emit` calls the listener, which prints `Oslo` and pauses, and the
  callback ends with `Bern`. The tick `Riga` goes before the microtask
  `Rome`. The listener then queues its immediate behind the one for
  `Lima`. In the check phase `Lima` is followed by its tick, `Doha`, and
  then the listener resumes with `Kyiv`. The timer waits for the timers
  phase.
---*/
const fs = require("node:fs");
const { EventEmitter } = require("node:events");
const trip = new EventEmitter();

trip.on("go", async (city) => {
  console.log(city);
  await null;
  console.log("Rome");
  await new Promise((resolve) => setImmediate(resolve));
  console.log("Kyiv");
});

fs.readFile("trip.txt", "utf8", (error, city) => {
  setTimeout(() => console.log("Baku"), 0);
  trip.emit("go", city);
  setImmediate(() => {
    process.nextTick(() => console.log("Doha"));
    console.log("Lima");
  });
  process.nextTick(() => console.log("Riga"));
  console.log("Bern");
});
