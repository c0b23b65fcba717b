/*---
title: Two file reads, gathered
order: 4
host: node
files: {north.txt: snow, south.txt: sand}
hints:
  - >-
    The reads still race. Can you tell from the output which one won?
  - >-
    `Promise.all` puts results in the order of its input, not in the
    order they arrived.
explanation: >-
  Either read may finish first, but nothing is printed until both have,
  and `Promise.all` keeps each result in the position of its promise.
  `south.txt` is listed first, so `sand` is printed first on every run.
---*/
const fs = require("node:fs/promises");

const north = fs.readFile("north.txt", "utf8");
const south = fs.readFile("south.txt", "utf8");

Promise.all([south, north]).then((texts) => {
  for (const text of texts) console.log(text);
});
console.log("asked");
