# One program for each belief, on which no other belief gives the same answer.
# `truth` is what Node 24 prints. `catalogue.rs` supplies the helpers that they call.
- belief: timer-zero-runs-now
  program: 'setTimeout(say(1), 0); setTimeout(say(2), 20); log(3)'
  truth: 3 1 2
  answer: 1 3 2
- belief: one-queue
  program: 'setTimeout(say(1)); P.then(say(2)); setTimeout(say(3)); log(4)'
  truth: 4 2 1 3
  answer: 4 1 2 3
- belief: executor-is-async
  program: 'new Promise(() => log(1)); log(2)'
  truth: 1 2
  answer: 2 1
- belief: await-blocks-everything
  program: '(async () => { await sleep(20); log(1) })(); log(2)'
  truth: 2 1
  answer: 1 2
- belief: async-function-starts-later
  program: '(async () => { log(1) })(); log(2)'
  truth: 1 2
  answer: 2 1
- belief: then-runs-now-if-settled
  program: 'P.then(say(1)); log(2)'
  truth: 2 1
  answer: 1 2
- belief: chain-runs-to-completion
  program: 'P.then(say(1)).then(say(2)); P.then(say(3)); log(4)'
  truth: 4 1 3 2
  answer: 4 1 2 3
- belief: timer-is-a-sleep
  program: 'setTimeout(say(1), 20); log(2)'
  truth: 2 1
  answer: 1 2
- belief: await-skips-if-ready
  program: '(async () => { await P; log(1); await sleep(20); log(2) })(); log(3)'
  truth: 3 1 2
  answer: 1 3 2
- belief: timers-in-creation-order
  program: 'setTimeout(say(1), 50); setTimeout(say(2), 10); log(3)'
  truth: 3 2 1
  answer: 3 1 2
- belief: timer-interrupts-running-code
  program: 'setTimeout(say(1), 10); log(2); spin(50); log(3)'
  truth: 2 3 1
  answer: 2 1 3
- belief: resolve-runs-handlers-now
  program: 'let go; new Promise((r) => go = r).then(say(1)); go(); log(2)'
  truth: 2 1
  answer: 1 2
- belief: microtasks-wait-for-all-timers
  program: 'setTimeout(() => P.then(say(1))); setTimeout(say(2)); P.then(say(3))'
  truth: 3 1 2
  answer: 3 2 1
- belief: returned-promise-costs-nothing
  program: 'P.then(() => P).then(say(1)); P.then(say(2)).then(say(3))'
  truth: 2 3 1
  answer: 2 1 3
- belief: await-takes-three-ticks
  program: '(async () => { await P; log(1) })(); P.then(say(2)).then(say(3)).then(say(4))'
  truth: 1 2 3 4
  answer: 2 3 1 4
- belief: fetch-is-a-microtask
  program: 'setTimeout(say(1)); fetch(url).then(say(2))'
  truth: 1 2
  answer: 2 1
- belief: tasks-before-microtasks
  program: 'P.then(say(1)); setTimeout(say(2)); log(3)'
  truth: 3 1 2
  answer: 3 2 1
- belief: new-microtasks-wait-a-turn
  program: 'setTimeout(say(1)); P.then(say(2)).then(say(3)); P.then(say(4))'
  truth: 2 4 3 1
  answer: 2 4 1 3
- belief: one-microtask-per-turn
  program: 'setTimeout(say(1)); P.then(say(2)); P.then(say(3))'
  truth: 2 3 1
  answer: 2 1 3
- belief: dispatch-is-queued
  program: 'const t = new EventTarget(); t.addEventListener("x", say(1)); t.dispatchEvent(new Event("x")); log(2)'
  truth: 1 2
  answer: 2 1
- belief: promises-before-next-tick
  program: 'setTimeout(say(1)); process.nextTick(say(2)); P.then(say(3)); log(4)'
  truth: 4 2 3 1
  answer: 4 3 2 1
- belief: next-tick-is-next-turn
  program: 'setTimeout(say(1)); process.nextTick(say(2)); P.then(say(3))'
  truth: 2 3 1
  answer: 3 1 2
- belief: next-tick-cuts-in
  program: 'setTimeout(say(1)); P.then(() => process.nextTick(say(2))); P.then(say(3)); log(4)'
  truth: 4 3 2 1
  answer: 4 2 3 1
- belief: callbacks-keep-their-own-variable
  program: 'for (var i = 0; i < 2; i++) setTimeout(() => log(i), 10); log(5)'
  truth: 5 2 2
  answer: 5 0 1
