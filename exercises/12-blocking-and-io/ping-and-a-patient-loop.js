/*---
title: A loop that waits for a response
order: 4
host: browser
network:
  /ping: {after: 50}
hints:
  - >-
    The server answers after 50 ms. Does that answer reach JavaScript in
    a task or in a microtask?
  - >-
    `await null` resumes in a microtask. A task runs only when no
    microtask is left.
explanation: >-
  Each `await null` queues another microtask, so the checkpoint lasts
  the full 200 ms. The response arrives in a task, and that task has to
  wait like any other. The loop gives up with `ready` still false, and
  only then is `pong` printed.
---*/
let ready = false;

fetch("/ping").then(() => {
  ready = true;
  console.log("pong");
});

async function wait() {
  const giveUp = Date.now() + 200;
  while (!ready && Date.now() < giveUp) await null;
  console.log("ready", ready);
}

wait();
