/*---
title: A tick queued after an await
order: 3
host: node
hints:
  - >-
    Which queue is Node emptying at the moment `nextTick` is called?
  - >-
    The code after an `await` is a microtask, and Node does not leave
    the microtask queue until it is empty.
explanation: >-
  `connect` queues the tick from inside a microtask. Node finishes the
  microtask queue first, including the newcomer from the second `await`,
  and only then goes back to the tick queue. The immediate waits for
  both queues.
---*/
async function connect() {
  console.log("open");
  await null;
  process.nextTick(() => console.log("notify"));
  console.log("login");
  await null;
  console.log("query");
}

setImmediate(() => console.log("close"));
connect();
