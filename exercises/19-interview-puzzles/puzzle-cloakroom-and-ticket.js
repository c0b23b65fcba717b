/*---
title: A returned promise, a thenable and a ruler
order: 5
host: browser
hints:
  - >-
    Which microtasks has the script queued by the time it ends?
  - >-
    Returning a promise takes two silent microtasks. Awaiting an object
    with a `then` method takes one to call that method and one to
    resume.
  - >-
    Go round by round. Within a round, the three keep the order in which
    the script started them.
explanation: >-
  Nothing but `door` is printed by the script: even the ticket's `then`
  is called from a microtask. In round 1 `cloakroom` subscribes to the
  promise it returned, `stamp` is printed, and then `do`. In round 2 the
  value is delivered, `enter` resumes with `seat`, and `re` follows.
  `coat` has to wait for round 3, where it is ahead of `mi`.
---*/
const ticket = {
  then(resolve) {
    console.log("stamp");
    resolve("seat");
  },
};

async function cloakroom() {
  return Promise.resolve("coat");
}
async function enter() {
  console.log(await ticket);
}

cloakroom().then((item) => console.log(item));
enter();

Promise.resolve()
  .then(() => console.log("do"))
  .then(() => console.log("re"))
  .then(() => console.log("mi"));

console.log("door");
