// Preloaded into Node for the benchmark, so that it does not wait for its timers either.
const toFake = ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"];
const clock = require("@sinonjs/fake-timers").install({ toFake, loopLimit: 1e7 });

// Faster than `runAllAsync`, which is only needed where timers and promises interleave.
setImmediate(() => (process.env.TIMERS_ONLY ? clock.runAll() : clock.runAllAsync()));
