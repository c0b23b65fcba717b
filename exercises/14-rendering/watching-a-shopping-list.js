/*---
title: Watching a list for changes
order: 8
host: browser
page: <ul id="list"></ul>
hints:
  - >-
    Which queue does a `MutationObserver` use, and at which line does it
    join that queue?
  - >-
    The first change queues one microtask. Later changes add records to
    it without queueing another.
explanation: >-
  The first `append` queues the observer's microtask, ahead of the
  promise callback. The second only adds a record, so the observer is
  called once with both. The frame comes after the checkpoint.
---*/
const list = document.querySelector("#list");

new MutationObserver((records) => {
  console.log("changes", records.length);
}).observe(list, { childList: true });

requestAnimationFrame(() => console.log("frame"));
list.append(document.createElement("li"));
Promise.resolve().then(() => console.log("promise"));
list.append(document.createElement("li"));
console.log("added");
