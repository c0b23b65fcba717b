/*---
title: Two file reads at once
order: 3
host: node
files: {north.txt: snow, south.txt: sand}
races: true
hints:
  - >-
    Does anything make one read wait for the other?
  - >-
    Either callback may come first. What does `left` have to be before
    `both` is printed?
explanation: >-
  Node works on the two reads at the same time, so `snow` and `sand` may
  come in either order. The counter makes the ending safe: whichever
  callback is second prints `both`.
---*/
const fs = require("node:fs");
let left = 2;

function done(error, text) {
  console.log(text);
  left -= 1;
  if (left === 0) console.log("both");
}

fs.readFile("north.txt", "utf8", done);
fs.readFile("south.txt", "utf8", done);
console.log("asked");
