/*---
title: Two kinds of XMLHttpRequest
order: 5
host: browser
network:
  /news: {after: 400, body: headlines}
  /weather: {after: 100, body: rain}
hints:
  - >-
    What does the third argument of `open` change?
  - >-
    With `false`, `send` stays on the stack until the response is in.
    Can a timer or a microtask run meanwhile?
explanation: >-
  The request for `/news` is handed to the browser, and its `send`
  returns at once. The one for `/weather` is synchronous, so the script
  stands still for 100 ms and prints `rain` before anything queued can
  run. The microtask and the overdue timer follow, and `headlines`
  arrives at 400 ms.
---*/
setTimeout(() => console.log("timer"), 0);
Promise.resolve().then(() => console.log("promise"));

const news = new XMLHttpRequest();
news.open("GET", "/news");
news.onload = () => console.log(news.responseText);
news.send();

const weather = new XMLHttpRequest();
weather.open("GET", "/weather", false);
weather.send();
console.log(weather.responseText);
