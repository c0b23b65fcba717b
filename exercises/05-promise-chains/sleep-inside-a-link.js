/*---
title: A promise made inside a link
order: 7
host: browser
hints:
  - >-
    Which of the two uploads does the chain wait for?
  - >-
    Look at what each callback returns. One arrow has braces and one
    does not.
explanation: >-
  The first callback starts an upload but does not return its promise,
  so the chain moves straight on. The second does return its promise, so
  `logout` waits for `song` at 100 ms. Nobody waits for `photo`, which
  prints at 200 ms.
---*/
const sleep = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

function upload(file, ms) {
  return sleep(ms).then(() => console.log(file));
}

Promise.resolve()
  .then(() => {
    upload("photo", 200);
  })
  .then(() => upload("song", 100))
  .then(() => console.log("logout"));
