/*---
title: A generator, one step at a time
order: 6
host: browser
hints:
  - >-
    How much of `story` runs when it is called?
  - >-
    None of it. Each `next()` runs the body as far as the next `yield`,
    on the spot.
  - >-
    Look at which yielded values are printed, and count the calls of
    `next`.
explanation: >-
  `story()` runs nothing, so `cover` is first. The first `next()` prints
  `forest` and yields `wolf`, which the script prints before `picture`.
  The second prints `cottage` and yields a value that nobody prints.
  There is no third, so `supper` is never reached.
---*/
function* story() {
  console.log("forest");
  yield "wolf";
  console.log("cottage");
  yield "axe";
  console.log("supper");
}

const pages = story();
console.log("cover");
console.log(pages.next().value);
console.log("picture");
pages.next();
