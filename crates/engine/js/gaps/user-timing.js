// `performance.mark` and `performance.measure`, on the virtual clock.
// <https://w3c.github.io/user-timing/>

const host = require("../host.js");

class PerformanceEntry {
  /**
   * @param {unknown} name
   * @param {"mark" | "measure"} entryType
   * @param {number} startTime
   * @param {number} duration
   */
  constructor(name, entryType, startTime, duration) {
    this.name = String(name);
    this.entryType = entryType;
    this.startTime = startTime;
    this.duration = duration;
    this.detail = null;
    entries.push(this);
  }
}

/** @type {PerformanceEntry[]} */
let entries = [];

/**
 * @param {string | undefined} name
 * @param {string | undefined} type
 */
function find(name, type) {
  if (type !== undefined && type !== "mark" && type !== "measure") {
    host.refuse(`performance entries of type \`${type}\``);
  }
  return entries
    .filter((entry) => entry.name === (name ?? entry.name))
    .filter((entry) => entry.entryType === (type ?? entry.entryType))
    .sort((first, second) => first.startTime - second.startTime);
}

/** @param {unknown} mark */
function timeOf(mark) {
  if (typeof mark === "object") host.refuse("the options of `performance.measure`");
  const latest = find(String(mark), "mark").at(-1);
  return latest?.startTime ?? host.refuse(`a measure from \`${mark}\`, a mark that was never set`);
}

/** @param {string} type */
const clear = (type) => (/** @type {string | undefined} */ name) => {
  const cleared = new Set(find(name, type));
  entries = entries.filter((entry) => !cleared.has(entry));
};

module.exports.performance = {
  /**
   * @param {unknown} name
   * @param {unknown} [options]
   */
  mark(name, options) {
    if (options) host.refuse("the options of `performance.mark`");
    return new PerformanceEntry(name, "mark", host.readClock(), 0);
  },
  /**
   * @param {unknown} name
   * @param {unknown} [from]
   * @param {unknown} [to]
   */
  measure(name, from, to) {
    const start = from === undefined ? 0 : timeOf(from);
    const end = to === undefined ? host.readClock() : timeOf(to);
    return new PerformanceEntry(name, "measure", start, end - start);
  },
  clearMarks: clear("mark"),
  clearMeasures: clear("measure"),
  // A browser lists the page's own loading here too.
  getEntries: () =>
    host.name === "node" ? find(undefined, undefined) : host.refuse("`performance.getEntries`"),
  getEntriesByName: find,
  getEntriesByType: (/** @type {string} */ type) => find(undefined, type),
};
