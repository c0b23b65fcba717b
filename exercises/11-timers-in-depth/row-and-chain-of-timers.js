/*---
title: Fifty timers in a row and fifty in a chain
order: 5
host: browser
hints:
  - >-
    Which of these timers are set from inside another timer's callback?
  - >-
    Once timers are deeply nested, each waits at least 4 ms. Roughly how
    long do more than forty such waits take?
explanation: >-
  The fifty timers of the loop are all set by the script, so none is
  nested and they finish almost at once. In the chain each timer is set
  by the one before. After the first few, every link waits 4 ms, so the
  chain needs over 170 ms and the 100 ms `bell` gets in ahead of it.
---*/
function link(n) {
  if (n === 50) console.log("chain done");
  else setTimeout(() => link(n + 1), 0);
}
link(0);

for (let n = 1; n <= 50; n++) {
  setTimeout(() => {
    if (n === 50) console.log("row done");
  }, 0);
}

setTimeout(() => console.log("bell"), 100);
