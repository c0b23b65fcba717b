/*---
title: Two tips in one jar
order: 5
host: browser
hints:
  - >-
    At what moment does each call read `total`?
  - >-
    `total += await x` reads `total` first and then pauses. Both calls
    have read it before either resumes.
explanation: >-
  Both calls read `total` while it is 10, and then pause. The first to
  resume stores 10 + 2. The other stores 10 + 5 on top of that, and the
  smaller tip is lost. Await first and add afterwards, and there is no
  pause between the read and the write.
---*/
let total = 10;

function charge(amount, ms) {
  return new Promise((done) => setTimeout(() => done(amount), ms));
}

async function tip(amount, ms) {
  total += await charge(amount, ms);
  console.log("jar", total);
}

tip(5, 150);
tip(2, 50);
