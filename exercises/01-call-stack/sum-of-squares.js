/*---
title: Nested calls that return a sum
order: 3
host: browser
hints:
  - >-
    What does the last `console.log` need before it can print anything?
  - >-
    Each call is replaced by the value it returns. The two sides of `+`
    are worked out from left to right.
explanation: >-
  The last line cannot print until `sumOfSquares` returns. That calls
  `square(4)`, which returns 16, and then `square(3)`, which returns 9.
  It prints `sum 25` and returns 25 to the script, which adds 1 and
  prints `result 26`.
---*/
function square(n) {
  console.log("square", n);
  return n * n;
}

function sumOfSquares(a, b) {
  const sum = square(a) + square(b);
  console.log("sum", sum);
  return sum;
}

console.log("result", sumOfSquares(4, 3) + 1);
