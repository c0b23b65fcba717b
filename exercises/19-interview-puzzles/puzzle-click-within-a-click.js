/*---
title: A click inside a click
order: 9
host: browser
page: <div id="bar"><button id="menu">Menu</button><button id="help">Help</button></div>
user: [{at: 100, click: "#menu"}]
hints:
  - >-
    The bar's listener runs twice. What is underneath it on the stack
    each time?
  - >-
    `help.click()` makes its whole trip, bubbling included, inside the
    menu's listener.
  - >-
    The first checkpoint comes when the menu's listener returns, and the
    user's click bubbles on after that.
explanation: >-
  The scripted click runs on top of the menu's listener, so `help` and
  `bar help` are printed with no checkpoint between them. When that
  listener returns the stack is empty, and both microtasks run. The
  user's click then bubbles to the bar, and the timer waits for the
  whole task.
---*/
const bar = document.querySelector("#bar");
const menu = document.querySelector("#menu");
const help = document.querySelector("#help");

bar.addEventListener("click", (event) => {
  console.log("bar", event.target.id);
});

help.addEventListener("click", () => {
  queueMicrotask(() => console.log("ding"));
  console.log("help");
});

menu.addEventListener("click", () => {
  setTimeout(() => console.log("timer"), 0);
  queueMicrotask(() => console.log("fade"));
  help.click();
  console.log("menu");
});
