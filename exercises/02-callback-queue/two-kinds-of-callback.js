/*---
title: One function, handed over twice
order: 7
host: browser
hints:
  - >-
    Which of these callbacks is handed to the browser, and which are
    called by ordinary JavaScript?
  - >-
    `forEach` and `withWord` call their callback before they return. No
    queue is involved.
explanation: >-
  Being a callback does not make a function wait. `forEach` and
  `withWord` call `show` directly, so `heron`, `newt` and `badger` print
  as the script reaches them, followed by `vole`. Only the function
  given to `setTimeout` goes through the queue, so `otter` is last.
---*/
function show(word) {
  console.log(word);
}

function withWord(word, callback) {
  callback(word);
}

setTimeout(() => show("otter"), 0);
["heron", "newt"].forEach(show);
withWord("badger", show);
console.log("vole");
