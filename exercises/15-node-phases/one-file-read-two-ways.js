/*---
title: One file, read two ways
order: 2
host: node
files: {pet.txt: otter}
hints:
  - >-
    Which of the two calls keeps the thread until the text is there?
  - >-
    The callback of `readFile` is a task in the poll phase, however
    small the file is.
explanation: >-
  `readFile` hands the work to Node and returns. `readFileSync` blocks,
  so its line is printed as part of the script. The microtask runs when
  the script ends, and the callback waits for a poll phase.
---*/
const fs = require("node:fs");

fs.readFile("pet.txt", "utf8", (error, text) => {
  console.log("callback", text);
});
Promise.resolve().then(() => console.log("promise"));
console.log("sync", fs.readFileSync("pet.txt", "utf8"));
