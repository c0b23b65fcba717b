/*---
title: Two deposits into one account
order: 10
host: browser
hints:
  - >-
    What is `balance` when the second call reads it?
  - >-
    Both calls run as far as their `await` before either goes further,
    and each has its own `before`.
explanation: >-
  Both calls read 100 before either writes. The first resumes and stores
  150. The second resumes with its stale copy and stores 120, so one
  deposit is lost. Other code can run at every `await`, and what you
  read before it may be out of date after it.
---*/
let balance = 100;

async function deposit(amount) {
  const before = balance;
  await null;
  balance = before + amount;
  console.log("balance", balance);
}

deposit(50);
deposit(20);
