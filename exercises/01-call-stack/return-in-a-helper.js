/*---
title: A return inside a helper
order: 6
host: browser
hints:
  - >-
    How many functions does one `return` end?
  - >-
    `return` takes only the top frame off the stack. The caller carries
    on with its next line.
explanation: >-
  The `return` ends `check` and nothing else. After `too young`, `admit`
  carries on and prints `welcome 12`. The second call gets past the
  `if`, so it prints `stamp` and `welcome 30`.
---*/
function check(age) {
  if (age < 18) {
    console.log("too young");
    return;
  }
  console.log("stamp");
}

function admit(age) {
  check(age);
  console.log("welcome", age);
}

admit(12);
admit(30);
