// Node's `fetch` is JavaScript, and spends ticks that a browser's does not. These are Node 24's.
const host = require("../host.js");

/** @param {number} ticks @param {() => void} step */
function afterTicks(ticks, step) {
  if (ticks === 0) step();
  else host.microtask("a step of fetch", () => afterTicks(ticks - 1, step));
}

/**
 * Waits as long as it takes to read a body that has already arrived.
 * @param {boolean} isFromSocket Such a body passes through a stream, and so through `nextTick`.
 * @param {() => void} finish
 */
function afterBody(isFromSocket, finish) {
  const { process } = /** @type {any} */ (globalThis);
  if (isFromSocket) afterTicks(1, () => process.nextTick(afterTicks, 2, finish));
  else afterTicks(2, finish);
}

module.exports = { afterBody, afterTicks };
