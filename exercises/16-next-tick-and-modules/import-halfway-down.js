/*---
title: An import halfway down a module
order: 7
host: node
module: true
files:
  theme.mjs: |
    console.log("theme");
    queueMicrotask(() => console.log("fonts"));
hints:
  - >-
    Does an `import` statement run at the line where it is written?
  - >-
    A module's imports all run before its own first line. No checkpoint
    comes between them and the module.
explanation: >-
  `theme.mjs` runs before any line of the main module, wherever the
  `import` is written. The main module follows without a break, so the
  microtask from `theme.mjs` waits for both.
---*/
console.log("header");
import "./theme.mjs";
console.log("footer");
