// When the steps of a file operation happen. Each takes a round of the loop.
//
// An operation that has its files to itself is one task, which keeps the search over races
// small. When two overlap and one of them writes, each step becomes a task of its own.

const host = require("../host.js");
const binding = require("./binding.js");

/** @typedef {import("./disk.js").Operation} Operation */

/**
 * @typedef {object} Progress
 * @property {string} label
 * @property {(error: unknown, result: unknown) => void} done
 * @property {boolean} split
 * @property {number} [task]
 * @property {number} [stepsInTask]
 * @property {boolean} [begun]
 * @property {unknown} [error]
 * @property {unknown} [result]
 */

/** @typedef {Operation & Progress} Work */

/** How long a blocking call takes, in milliseconds. */
const BLOCKING_CALL = 0.02;

/** @type {Set<Work>} */
const pending = new Set();
/** @type {Set<Work>} */
const writers = new Set();

/** @type {(a: string, b: string) => boolean} */
const related = (a, b) => a === b || a.startsWith(`${b}/`) || b.startsWith(`${a}/`);

/** @param {Operation} operation */
function rivalsOf({ paths, writes }) {
  if (writes) paths.forEach(binding.touch);
  const overlaps = (/** @type {string} */ path) => paths.some((own) => related(own, path));
  return [...(writes ? pending : writers)].filter((work) => work.paths.some(overlaps));
}

/** @type {(work: Operation & Partial<Progress>, count: number) => void} */
function takeSteps(work, count) {
  for (const step of work.steps.splice(0, count)) {
    try {
      if (!work.begun) work.check();
      work.begun = true;
      work.result = step?.() ?? work.result;
    } catch (error) {
      work.error = error;
      work.steps = [];
      return;
    }
  }
}

/** @param {Work} work */
function stepsForNextTask(work) {
  if (work.split) return work.steps.findIndex(Boolean) + 1 || work.steps.length;
  try {
    work.check();
    return work.steps.length;
  } catch {
    return 1;
  }
}

/** @type {(work: Work, steps?: number) => void} */
function queue(work, steps = stepsForNextTask(work)) {
  work.stepsInTask = steps;
  work.task = host.task({ source: "file", label: work.label, steps }, () => {
    takeSteps(work, steps);
    if (work.steps.length > 0) return queue(work);
    pending.delete(work);
    writers.delete(work);
    work.done(work.error, work.result);
  });
}

/**
 * Brings `work` up to date, so that its task is only the step that it has reached.
 *
 * @param {Work} work
 */
function narrow(work) {
  work.split = true;
  if (work.stepsInTask === 1 || work.task === undefined) return;
  takeSteps(work, binding.stepsTaken(work.task));
  host.cancel(work.task);
  queue(work, 1);
}

/** @type {(operation: Operation, label: string, done: Progress["done"]) => void} */
function start(operation, label, done) {
  const rivals = rivalsOf(operation);
  rivals.filter((rival) => !rival.split).forEach(narrow);
  const work = { ...operation, label, done, split: rivals.length > 0 };
  pending.add(work);
  if (work.writes) writers.add(work);
  queue(work);
}

/**
 * The pool's threads do not wait for JavaScript, so a step that has been handed to them
 * may happen before a blocking call or after it.
 *
 * @param {Operation & Partial<Progress>} operation
 */
function block(operation) {
  for (const rival of rivalsOf(operation)) {
    const isKnown = rival.stepsInTask === 1 && !rival.steps[0];
    const happened = !isKnown && binding.stepHasHappened(rival.task ?? 0);
    narrow(rival);
    if (!happened) continue;
    takeSteps(rival, 1);
    // The loop has yet to hear of that step.
    rival.steps.unshift(null);
  }
  host.block(BLOCKING_CALL);
  takeSteps(operation, operation.steps.length);
  if (operation.error) throw operation.error;
  return operation.result;
}

module.exports = { start, block };
