/*---
title: Scheduling from a timer callback
order: 4
host: node
hints:
  - >-
    The outer callback runs in the timers phase. Can the new timer run
    in that same phase?
  - >-
    Follow the loop onwards from timers: poll, then check, then timers
    again.
explanation: >-
  A timer set during the timers phase waits for the next one, and the
  loop passes through the check phase on its way there. So `shower`
  comes before `snooze` every time.
---*/
setTimeout(() => {
  setTimeout(() => console.log("snooze"), 0);
  setImmediate(() => console.log("shower"));
  console.log("alarm");
}, 50);
