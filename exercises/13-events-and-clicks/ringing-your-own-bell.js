/*---
title: An event that your own code fires
order: 3
host: browser
hints:
  - >-
    Does `dispatchEvent` queue anything?
  - >-
    It calls the listeners that are there at that moment, one by one,
    and then returns.
explanation: >-
  `dispatchEvent` is an ordinary call: `dog` and `cat` are printed on
  top of the script, before `rung`. The microtask has to wait for the
  script to end. The `parrot` listener is added after the event is over,
  so it never runs.
---*/
const door = new EventTarget();

door.addEventListener("ring", () => console.log("dog"));
door.addEventListener("ring", () => console.log("cat"));
Promise.resolve().then(() => console.log("promise"));

door.dispatchEvent(new Event("ring"));
door.addEventListener("ring", () => console.log("parrot"));
console.log("rung");
