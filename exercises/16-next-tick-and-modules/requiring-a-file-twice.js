/*---
title: Requiring a file twice
order: 6
host: node
files:
  db.cjs: |
    console.log("db");
    process.nextTick(() => console.log("connected"));
hints:
  - >-
    When does the code in `db.cjs` run, and how many times?
  - >-
    `require` is an ordinary call, and it remembers its result. The end
    of a required file is not the end of the script.
explanation: >-
  The first `require` runs `db.cjs` on top of the main script. The
  second finds it already loaded and runs nothing. The stack does not
  empty until the main script ends, so the tick waits until then.
---*/
console.log("app");
require("./db.cjs");
console.log("routes");
require("./db.cjs");
console.log("listen");
