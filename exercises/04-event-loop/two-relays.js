/*---
title: Two functions that queue themselves
order: 6
host: browser
hints:
  - >-
    Which laps happen during the script itself?
  - >-
    The two queues do not take turns. A checkpoint also runs the
    microtasks that are queued while it is going on.
explanation: >-
  The script calls both directly: `walk 1`, `run 1`. Each lap of `run`
  queues the next as a microtask, so `run 2` and `run 3` happen in the
  first checkpoint. Each further lap of `walk` needs a task, and gets
  one only after that.
---*/
function walk(lap) {
  console.log("walk", lap);
  if (lap < 3) setTimeout(() => walk(lap + 1), 0);
}

function run(lap) {
  console.log("run", lap);
  if (lap < 3) queueMicrotask(() => run(lap + 1));
}

walk(1);
run(1);
