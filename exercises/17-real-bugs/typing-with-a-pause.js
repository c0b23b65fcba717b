/*---
title: Debouncing a search box
order: 8
host: browser
hints:
  - >-
    For each key press, does another one arrive within 200 ms?
  - >-
    Each call cancels the waiting timer and starts a full new 200 ms.
    Only a timer that is left alone for that long runs.
explanation: >-
  The timers for `t` and `te` are cleared by the next key. The one for
  `tea` is set at 240 ms and is left alone, so it runs at 440 ms, after
  `blink` at 320 ms. `team` starts afresh at 550 ms and runs at 750 ms.
---*/
let timer;

function type(text) {
  clearTimeout(timer);
  timer = setTimeout(() => console.log("find", text), 200);
}

type("t");
setTimeout(() => type("te"), 120);
setTimeout(() => type("tea"), 240);
setTimeout(() => type("team"), 550);
setTimeout(() => console.log("blink"), 320);
