/*---
title: A download with a deadline
order: 6
host: browser
hints:
  - >-
    What happens to the promise that loses a race?
  - >-
    `Promise.race` ignores its outcome. The function behind it knows
    nothing of the race.
explanation: >-
  The deadline wins at 100 ms, and `main` prints `late`. `download` is
  still paused on its own timer, resumes at 200 ms and prints `written`.
  Its return value goes nowhere. A race ends the waiting, not the work.
---*/
const after = (ms, value) =>
  new Promise((resolve) => setTimeout(() => resolve(value), ms));

async function download() {
  await after(200);
  console.log("written");
  return "file";
}

async function main() {
  const winner = await Promise.race([download(), after(100, "late")]);
  console.log(winner);
}

main();
