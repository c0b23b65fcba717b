/*---
title: Timers set in two loops
order: 1
host: browser
hints:
  - >-
    When the callbacks run, how many variables called `i` are there, and
    how many called `j`?
  - >-
    A callback reads a variable when it runs, and by then both loops
    have finished.
  - >-
    `var` makes one variable for the whole loop. `let` and `const` make
    a new one for each pass.
explanation: >-
  There is one `i`, and the loop has left it at 2 before any timer runs,
  so the first two callbacks print `aisle 2` and `window 2`. Each pass
  has its own `seat`, and in the second loop its own `j`: `row 0`, `row
  1`.
---*/
const seats = ["aisle", "window"];

for (var i = 0; i < seats.length; i++) {
  const seat = seats[i];
  setTimeout(() => console.log(seat, i), 0);
}

for (let j = 0; j < seats.length; j++) {
  setTimeout(() => console.log("row", j), 0);
}
