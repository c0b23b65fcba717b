/*---
title: Calls inside the parentheses of a call
order: 4
host: browser
hints:
  - >-
    Can `serve` start before it knows what its arguments are?
  - >-
    Arguments are worked out from left to right, and each is finished
    before the next begins.
explanation: >-
  A function goes on the stack only once its arguments are values. The
  first argument needs `slice("bread")` and then `toast`. The second
  needs `slice("cheese")`. `serve` is written first on the line and runs
  last.
---*/
function slice(food) {
  console.log("slice", food);
  return food;
}
function toast(food) {
  console.log("toast", food);
  return food;
}
function serve(base, topping) {
  console.log("serve", base, topping);
}

serve(toast(slice("bread")), slice("cheese"));
