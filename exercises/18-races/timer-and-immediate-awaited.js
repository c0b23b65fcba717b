/*---
title: A timer and an immediate, awaited
order: 8
host: node
hints:
  - >-
    Are the timer and the immediate ever waiting at the same time?
  - >-
    The immediate is not queued until the first `await` is over.
explanation: >-
  Two things can race only if both are waiting at once. Here the
  immediate does not exist until the timer has run and `main` has
  resumed, so the order is fixed. Starting one job from the end of
  another is the surest cure for a race.
---*/
async function main() {
  console.log("start");
  await new Promise((resolve) => setTimeout(resolve, 0));
  console.log("timer");
  await new Promise((resolve) => setImmediate(resolve));
  console.log("immediate");
}

main();
console.log("script");
