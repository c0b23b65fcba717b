/*---
title: Throttling a scroll handler
order: 9
host: browser
hints:
  - >-
    From when to when is `resting` true?
  - >-
    A call that gets through starts a 250 ms rest. Calls during the rest
    are dropped, and they do not make it longer.
explanation: >-
  `top` gets through and starts a rest that ends at 250 ms, so `intro`
  and `prices` are dropped. `reviews` gets through at 330 ms and starts
  a rest until 580 ms, which swallows `bottom`. That is the bug in this
  simple throttle: the last position is never drawn.
---*/
let resting = false;

function onScroll(place) {
  if (resting) return;
  resting = true;
  setTimeout(() => (resting = false), 250);
  console.log("draw", place);
}

onScroll("top");
setTimeout(() => onScroll("intro"), 80);
setTimeout(() => onScroll("prices"), 170);
setTimeout(() => onScroll("reviews"), 330);
setTimeout(() => onScroll("bottom"), 450);
