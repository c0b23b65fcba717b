/*---
title: Three ways to return
order: 5
host: browser
hints:
  - >-
    For each function, how many ticks pass before its own promise is
    fulfilled?
  - >-
    `return` in an async function resolves its promise, so returning a
    promise means adopting it.
  - >-
    Adopting costs two ticks. Awaiting a fulfilled promise costs one.
explanation: >-
  `blue` returns a plain value, which fulfils its promise at once, so
  its callback runs in round 1. `green` resumes in round 1 and returns a
  plain value, so its callback runs in round 2. `red` spends two rounds
  adopting a promise, and its callback runs in round 3.
---*/
async function red() {
  return Promise.resolve();
}
async function green() {
  return await Promise.resolve();
}
async function blue() {
  return 1;
}

red().then(() => console.log("red"));
green().then(() => console.log("green"));
blue().then(() => console.log("blue"));
