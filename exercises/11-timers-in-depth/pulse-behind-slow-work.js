/*---
title: An interval behind slow work
order: 6
host: browser
hints:
  - >-
    The interval's 200 ms and 400 ms marks both pass during `blockFor`.
    How many runs are waiting when it ends?
  - >-
    An interval is set again only when its callback runs, so missed runs
    do not pile up.
explanation: >-
  An interval has at most one run waiting. That run happens at 450 ms,
  when the script ends, and only then is the next one planned. Chromium
  plans it for the next beat, at 600 ms, so the `knock` at 520 ms comes
  between the two pulses.
---*/
function blockFor(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

let count = 0;
const id = setInterval(() => {
  count += 1;
  console.log("pulse", count);
  if (count === 2) clearInterval(id);
}, 200);

setTimeout(() => console.log("knock"), 520);
blockFor(450);
console.log("free");
