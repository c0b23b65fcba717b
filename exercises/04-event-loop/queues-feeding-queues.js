/*---
title: Each queue feeds the other
order: 9
host: browser
hints:
  - >-
    What is in each queue when the script ends?
  - >-
    Keep both queues on paper. Add at the back, take from the front.
  - >-
    Repeat two steps: every microtask, then one task.
explanation: >-
  The script prints `white`. The first checkpoint prints `gold` and
  `blue`, and puts the `grey` timer behind the `red` one. The `red` task
  adds the `pink` timer at the back, and its checkpoint prints `teal`.
  That leaves two tasks: `grey`, then `pink`.
---*/
setTimeout(() => {
  console.log("red");
  setTimeout(() => console.log("pink"), 0);
  queueMicrotask(() => console.log("teal"));
}, 0);

queueMicrotask(() => {
  setTimeout(() => console.log("grey"), 0);
  queueMicrotask(() => console.log("blue"));
  console.log("gold");
});

console.log("white");
