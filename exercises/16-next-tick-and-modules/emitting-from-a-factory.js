/*---
title: Events emitted before anyone listens
order: 5
host: node
hints:
  - >-
    At the moment each `emit` runs, which listeners have been added?
  - >-
    `emit` calls the current listeners and returns. It keeps nothing for
    listeners added later.
explanation: >-
  `open` is emitted while `download` is still running, before the caller
  has had a chance to listen, so it is lost. `data` is put off with
  `nextTick` until the script has ended, and by then the listener is
  there. The tick runs ahead of the promise callback.
---*/
const { EventEmitter } = require("node:events");

function download() {
  const job = new EventEmitter();
  job.emit("open");
  process.nextTick(() => job.emit("data"));
  return job;
}

Promise.resolve().then(() => console.log("promise"));
const job = download();
job.on("open", () => console.log("open"));
job.on("data", () => console.log("data"));
console.log("listening");
