// The files in memory, and each way to read them as the system calls that Node makes.

const host = require("../host.js");
const binding = require("./binding.js");

/** @typedef {{ bytes?: string }} Entry A folder has no bytes. */

/**
 * @typedef {object} Operation
 * @property {string[]} paths What it touches, as absolute paths.
 * @property {boolean} writes
 * @property {() => void} check Throws if the first step would fail now. It changes nothing.
 * @property {((() => unknown) | null)[]} steps `null` for one that no other operation could
 *   notice. The operation's result is the last one that a step gave.
 */

/** @type {Map<string, Entry>} */
const entries = new Map([["/", {}]]);

/** @param {string} path */
const parentOf = (path) => path.slice(0, Math.max(1, path.lastIndexOf("/")));

/** @param {string} path */
function makeFolders(path) {
  for (; !entries.has(path); path = parentOf(path)) entries.set(path, {});
}

/** @param {string} folder */
const below = (folder) => [...entries.keys()].filter((path) => path.startsWith(`${folder}/`));

for (const [path, text] of Object.entries(binding.givenFiles())) {
  makeFolders(parentOf(path));
  entries.set(path, { bytes: binding.encode(text, "utf8") });
}

const FAULTS = {
  ENOENT: [-2, "no such file or directory"],
  EEXIST: [-17, "file already exists"],
  ENOTDIR: [-20, "not a directory"],
  EISDIR: [-21, "illegal operation on a directory"],
  ENOTEMPTY: [-39, "directory not empty"],
};

/**
 * Builds an operation whose first system call is `syscall`, on one path or from one to another.
 *
 * @param {string} syscall
 * @param {string[]} names The paths as the program wrote them.
 * @param {boolean} writes
 * @param {(...paths: string[]) => keyof typeof FAULTS | false} faultAt
 * @param {(...paths: string[]) => Operation["steps"]} stepsAt
 * @returns {Operation}
 */
function operation(syscall, names, writes, faultAt, stepsAt) {
  const paths = names.map(binding.absolute);
  const check = () => {
    const code = faultAt(...paths);
    if (!code) return;
    const [errno, meaning] = FAULTS[code];
    const [path, dest] = names;
    const error = new Error(`${code}: ${meaning}, ${syscall} '${names.join("' -> '")}'`);
    throw Object.assign(error, { errno, code, syscall, path }, dest && { dest });
  };
  return { paths, writes, check, steps: stepsAt(...paths) };
}

/** @param {string} path */
const isFile = (path) => entries.get(path)?.bytes !== undefined;

/** @param {string} path */
const isFolder = (path) => entries.has(path) && !isFile(path);

/** @param {string} path */
function absent(path) {
  if (entries.has(path)) return false;
  if (isFile(parentOf(path))) return "ENOTDIR";
  binding.acceptAbsence(path);
  return "ENOENT";
}

/** @param {string} path */
const notAFolder = (path) => absent(path) || (isFile(path) && "ENOTDIR");

/** @type {Record<string, (name: string, ...rest: any[]) => Operation>} */
const reads = {
  // Open, ask for the size, read that much, close.
  read: (name) =>
    operation("open", [name], false, absent, (path) => {
      let file = /** @type {Entry} */ ({});
      let size = 0;
      return [
        () => void (file = entries.get(path) ?? file),
        () => void (size = file.bytes?.length ?? 0),
        () => file.bytes?.slice(0, size || Infinity) ?? host.refuse("a folder as a file to read"),
        null,
      ];
    }),

  /** Its result is the file itself, which a stream goes on reading even if it is removed. */
  open: (name) => operation("open", [name], false, absent, (path) => [() => entries.get(path)]),

  stat: (name, syscall) =>
    operation(syscall, [name], false, absent, (path) => [() => ({ ...entries.get(path) })]),

  /** A program that tests for a file can do without it, so the file need not be given. */
  exists: (name) =>
    operation(
      "access",
      [name],
      false,
      () => false,
      (path) => [() => entries.has(path) || (binding.touch(path), false)],
    ),

  list: (name) =>
    operation("scandir", [name], false, notAFolder, (path) => [
      () =>
        below(path)
          .filter((each) => parentOf(each) === path)
          .map((each) => each.slice(path.length + 1))
          .sort(),
    ]),
};

module.exports = { absent, below, entries, isFile, isFolder, makeFolders, notAFolder, operation, parentOf, reads };
