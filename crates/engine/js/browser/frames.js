// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames
const host = require("../host.js");

/** What reading the clock takes, in milliseconds. */
const READING = 0.001;

const codeOf = Function.prototype.toString;

/** @type {Map<number, Function>} */
const callbacks = new Map();
let lastId = 0;
let frameIsDue = false;

/** @param {Function} callback Whether its code shows that it cannot see an argument. */
function takesNothing(callback) {
  const code = Reflect.apply(codeOf, callback, []);
  const hasNoParameters = /^(async)? ?(function ?\w* ?)?\(\)/.test(code);
  return hasNoParameters && !["arguments", "eval", "[native code]"].some((it) => code.includes(it));
}

/** The rendering step: one task, which calls those that asked before it began. */
function render() {
  frameIsDue = false;
  // A program that reads the clock is replayed with other clocks, which most can be spared.
  const time = [...callbacks.values()].every(takesNothing) ? host.block(READING) : host.readClock();
  for (const [id, callback] of [...callbacks]) {
    if (callbacks.delete(id)) host.call(callback, undefined, [time]);
  }
}

/** @param {Function} callback */
function requestAnimationFrame(callback) {
  host.requireCallback("requestAnimationFrame", callback);
  callbacks.set(++lastId, callback);
  if (!frameIsDue) host.task({ source: "frame", label: "animation frame" }, render);
  frameIsDue = true;
  return lastId;
}

/** @param {unknown} id */
function cancelAnimationFrame(id) {
  callbacks.delete(Number(id));
}

module.exports = { cancelAnimationFrame, requestAnimationFrame };
