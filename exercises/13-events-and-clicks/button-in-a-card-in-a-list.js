/*---
title: A button in a card in a list
order: 4
host: browser
page: <div id="list"><div id="card"><button id="buy">Buy</button></div></div>
user: [{at: 100, click: "#buy"}]
hints:
  - >-
    Which way does the event travel first, and which listeners hear it
    on that leg?
  - >-
    Capture listeners run on the way down to the button. The others run
    from the button back up.
explanation: >-
  The event goes down from the list to the button, and only the capture
  listener, `guard`, hears it on the way. It then bubbles up through the
  button, the card and the list. The order in which listeners were added
  matters only among those on the same element and the same leg.
---*/
const list = document.querySelector("#list");
const card = document.querySelector("#card");
const buy = document.querySelector("#buy");

list.addEventListener("click", () => console.log("list"));
buy.addEventListener("click", () => console.log("buy"));
card.addEventListener("click", () => console.log("card"));
list.addEventListener("click", () => console.log("guard"), {
  capture: true,
});
