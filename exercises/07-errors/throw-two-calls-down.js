/*---
title: An error two calls down
order: 1
host: browser
hints:
  - >-
    Which lines are still waiting on the stack when the error is thrown?
  - >-
    The error removes frames without finishing them until it meets a
    `try`. After a `catch`, the program carries on as normal.
explanation: >-
  The error removes `crack` and `whisk` from the stack, so `foam` and
  `omelette` never print. The `catch` prints `shell`, `finally` prints
  `sponge` as it would either way, and the script carries on to `toast`.
---*/
function crack() {
  throw new Error("shell");
}
function whisk() {
  crack();
  console.log("foam");
}

try {
  whisk();
  console.log("omelette");
} catch (error) {
  console.log(error.message);
} finally {
  console.log("sponge");
}
console.log("toast");
