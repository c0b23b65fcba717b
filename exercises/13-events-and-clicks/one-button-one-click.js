/*---
title: One button, one click
order: 1
host: browser
page: <button id="play">Play</button>
user: [{at: 200, click: "#play"}]
hints:
  - >-
    Does `addEventListener` call the function that you give it?
  - >-
    The click is a task that joins the queue when the user clicks. Put
    it on one time line with the two timers.
explanation: >-
  `addEventListener` only stores the listener, so the script goes on to
  print `ready`. After that come three tasks in order of time: the timer
  at 50 ms, the click at 200 ms and the timer at 700 ms.
---*/
const play = document.querySelector("#play");

play.addEventListener("click", () => console.log("music"));
setTimeout(() => console.log("credits"), 700);
setTimeout(() => console.log("advert"), 50);
console.log("ready");
