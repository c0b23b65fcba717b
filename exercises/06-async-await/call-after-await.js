/*---
title: The call to the right of await
order: 5
host: browser
hints:
  - >-
    In `await fill()`, which happens first: the call or the pause?
  - >-
    `await` needs a value to wait for, so the expression on its right
    runs first.
explanation: >-
  `makeTea` prints `pot` and calls `fill`, which prints `water` on the
  same stack. Only then does `await` pause `makeTea`. The script prints
  `tray`, and `leaves` follows in a microtask.
---*/
async function fill() {
  console.log("water");
}

async function makeTea() {
  console.log("pot");
  await fill();
  console.log("leaves");
}

makeTea();
console.log("tray");
