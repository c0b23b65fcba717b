// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames
const host = require("../host.js");

/** @type {Map<number, Function>} */
const callbacks = new Map();
let lastId = 0;
let frameIsDue = false;

/** The rendering step: one task, which calls those that asked before it began. */
function render() {
  frameIsDue = false;
  const time = host.readClock();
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
