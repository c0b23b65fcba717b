/*---
title: Who catches it?
order: 6
host: browser
hints:
  - >-
    Is `fail()` awaited inside the `try` block?
  - >-
    Without `await`, the function leaves its `try` block with a rejected
    promise in hand, and `finally` runs on the way out.
  - >-
    `main` awaits each call, so the two never overlap.
explanation: >-
  `careless` returns the rejected promise without waiting for it, so its
  own `catch` is skipped and `unlock` prints during the script, before
  `flush`. The rejection reaches `report`, which `main` attached.
  `careful` awaits inside its `try`, handles the error and returns
  normally. Each `finally` runs as its function is left.
---*/
async function fail(message) {
  throw new Error(message);
}
async function careless() {
  try {
    return fail("disk");
  } catch (error) {
    console.log("inner", error.message);
  } finally {
    console.log("unlock");
  }
}
async function careful() {
  try {
    return await fail("wifi");
  } catch (error) {
    console.log("inner", error.message);
  } finally {
    console.log("close");
  }
}
async function main() {
  const report = (error) => console.log("outer", error.message);
  await careless().catch(report);
  await careful().catch(report);
}
main();
console.log("flush");
