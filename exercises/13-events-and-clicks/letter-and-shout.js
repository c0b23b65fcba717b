/*---
title: A message and an event
order: 9
host: browser
hints:
  - >-
    Which of `postMessage` and `dispatchEvent` calls its listeners
    before it returns?
  - >-
    Each message is delivered in a task of its own, and a checkpoint
    follows every task.
explanation: >-
  `dispatchEvent` calls its listener at once, so `shout` comes before
  the end of the script. Each `postMessage` queues a task. The microtask
  that the first delivery queues runs before the second delivery.
---*/
const { port1, port2 } = new MessageChannel();
const hall = new EventTarget();

port1.onmessage = ({ data }) => {
  console.log("got", data);
  queueMicrotask(() => console.log("filed", data));
};
hall.addEventListener("call", () => console.log("shout"));

port2.postMessage("card");
port2.postMessage("bill");
hall.dispatchEvent(new Event("call"));
console.log("posted");
