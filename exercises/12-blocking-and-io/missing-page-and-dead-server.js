/*---
title: A missing page and a dead server
order: 2
host: browser
network:
  /old: {after: 40, status: 404}
  /down: {after: 40, fail: true}
hints:
  - >-
    Is a 404 an answer from the server, or the lack of one?
  - >-
    `fetch` rejects only when there is no response to hand over. An
    error status is still a response.
explanation: >-
  The server answers `/old`, so that promise is fulfilled and `ok` is
  false. Nothing is thrown. The connection for `/down` fails, so that
  promise is rejected with a `TypeError` and the `catch` block runs.
---*/
async function visit(url) {
  try {
    const response = await fetch(url);
    console.log(url, "ok", response.ok);
  } catch (error) {
    console.log(url, error.name);
  }
}

visit("/old").then(() => visit("/down"));
