/*---
title: Timers in promises in timers
order: 3
host: browser
hints:
  - >-
    In what order are the four timers set?
  - >-
    Two are set by the script, one by the first checkpoint and one by
    the checkpoint after the first timer.
  - >-
    A checkpoint follows every timer, so a promise callback never waits
    for the next one.
explanation: >-
  The script sets the timers for `red` and `blue`. The first checkpoint
  prints `gold` and sets `pink` behind them. After `red`, a checkpoint
  prints `teal` and sets `grey` at the very back. The three remaining
  timers then run in the order they were set.
---*/
setTimeout(() => {
  Promise.resolve().then(() => {
    setTimeout(() => console.log("grey"), 0);
    console.log("teal");
  });
  console.log("red");
}, 0);

Promise.resolve().then(() => {
  setTimeout(() => console.log("pink"), 0);
  console.log("gold");
});

setTimeout(() => console.log("blue"), 0);
