// `node:fs`, in its three styles: callbacks, promises and blocking calls.
// https://nodejs.org/docs/latest-v24.x/api/fs.html

const host = require("../host.js");
const binding = require("./binding.js");
const { reads } = require("./disk.js");
const pool = require("./thread-pool.js");

const { refuseMembers, refuseMissing } = binding;
const changes = () => require("./disk-changes.js");
const buffers = () => require("./buffer.js").Buffer;

/** @param {any} path */
function nameOf(path) {
  if (typeof path === "string") return path;
  if (path?.protocol === "file:") return decodeURIComponent(path.pathname);
  if (typeof path === "number") host.refuse("a file descriptor");
  throw binding.invalidArgument("path", "of type string or an instance of Buffer or URL", path);
}

/**
 * Reads options, and refuses any that is in use but not among the `known` ones.
 *
 * @type {(options: any, ...known: string[]) => Record<string, any>}
 */
function optionsOf(options, ...known) {
  if (typeof options === "string") return { encoding: options };
  for (const [name, value] of Object.entries(options ?? {})) {
    if (value && !known.includes(name)) host.refuse(`the \`${name}\` option of \`fs\``);
  }
  return options ?? {};
}

/** @type {(path: unknown, data: unknown, options: unknown, usualFlag: string) => Call} */
function write(path, data, options, usualFlag) {
  const { encoding, flag = usualFlag } = optionsOf(options, "encoding", "flag", "mode");
  if (!/^[wa]x?\+?$/.test(flag)) host.refuse(`the file flag \`${flag}\` for a write`);
  if (typeof data !== "string" && !(data instanceof Uint8Array)) {
    const expected = "of type string or an instance of Buffer, TypedArray, or DataView";
    throw binding.invalidArgument("data", expected, data);
  }
  const bytes =
    typeof data === "string"
      ? binding.encode(data, (encoding ?? "utf8").toLowerCase())
      : buffers().from(data).toString("latin1");
  const mode = { append: flag.startsWith("a"), exclusive: flag.includes("x") };
  return [changes().write(nameOf(path), bytes, mode)];
}

/** @param {{ bytes?: string }} entry */
function toStats({ bytes }) {
  const stats = {
    isFile: () => bytes !== undefined,
    isDirectory: () => bytes === undefined,
    isSymbolicLink: () => false,
    size: bytes?.length ?? 4096,
    [Symbol.for("nodejs.util.inspect.custom")]: () => host.refuse("the printed form of `fs.Stats`"),
  };
  const times = "atime mtime ctime birthtime".replace(/\w+/g, "$& $&Ms");
  const kinds = "isBlockDevice isCharacterDevice isFIFO isSocket";
  const numbers = "blksize blocks dev gid ino mode nlink rdev uid";
  return refuseMembers(stats, "stats", `${times} ${kinds} ${numbers}`);
}

/**
 * An operation and, if it has a result, how that is given to the program.
 *
 * @typedef {[import("./disk.js").Operation, ((result: any) => unknown)?]} Call
 */

/** @type {Record<string, (path: unknown, ...rest: any[]) => Call>} */
const calls = {
  readFile(path, options) {
    const { encoding, flag = "r" } = optionsOf(options, "encoding", "flag");
    if (!flag.startsWith("r")) host.refuse(`the file flag \`${flag}\` for a read`);
    const present = (/** @type {string} */ bytes) =>
      encoding ? binding.decode(bytes, encoding.toLowerCase()) : buffers().from(bytes, "latin1");
    return [reads.read(nameOf(path)), present];
  },
  writeFile: (path, data, options) => write(path, data, options, "w"),
  appendFile: (path, data, options) => write(path, data, options, "a"),
  stat: (path, options) => (optionsOf(options), [reads.stat(nameOf(path), "stat"), toStats]),
  lstat: (path, options) => (optionsOf(options), [reads.stat(nameOf(path), "lstat"), toStats]),
  access: (path) => [reads.stat(nameOf(path), "access")],
  readdir: (path, options) => (
    optionsOf(options, "encoding"),
    [reads.list(nameOf(path)), Array.from]
  ),
  mkdir: (path, options) => [
    changes().makeFolder(nameOf(path), optionsOf(options, "recursive", "mode").recursive),
  ],
  unlink: (path) => [changes().unlink(nameOf(path))],
  rmdir: (path, options) => (optionsOf(options), [changes().removeFolder(nameOf(path))]),
  rm: (path, options) => [changes().remove(nameOf(path), optionsOf(options, "force", "recursive"))],
  rename: (path, destination) => [changes().move(nameOf(path), nameOf(destination), false)],
  copyFile(path, destination, mode) {
    if (mode) host.refuse("a mode for `fs.copyFile`");
    return [changes().move(nameOf(path), nameOf(destination), true)];
  },
};

/** @type {(name: string, values: any[], callback: Function) => void} */
function start(name, [path, ...rest], callback) {
  const [operation, present] = calls[name](path, ...rest);
  const file = operation.paths[0].split("/").pop();
  pool.start(operation, `${name} of ${file}`, (error, result) => {
    if (error) callback(error);
    else if (present) callback(null, present(result));
    else callback(null);
  });
}

const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1 };
/** @type {Record<string, any>} */
const promises = { constants };
/** @type {Record<string, any>} */
const fs = {
  constants,
  promises,
  /** @type {(path: unknown, options: unknown) => unknown} */
  createReadStream(path, options) {
    const { flags = "r", ...rest } = optionsOf(options, "encoding", "highWaterMark", "start", "end", "flags", "autoClose", "emitClose");
    if (flags !== "r") host.refuse(`the file flag \`${flags}\` for a stream`);
    return require("./read-stream.js").open(nameOf(path), rest);
  },
  existsSync: (/** @type {unknown} */ path) => pool.block(reads.exists(nameOf(path))),
  /** @type {(descriptor: unknown, text: unknown) => number} */
  writeSync(descriptor, text) {
    const prints = (descriptor === 1 || descriptor === 2) && typeof text === "string";
    if (!prints) return host.refuse("`fs.writeSync` other than to print text");
    host.write(text);
    return binding.encode(text, "utf8").length;
  },
};

for (const name of Object.keys(calls)) {
  fs[name] = (/** @type {unknown[]} */ ...values) => {
    const callback = values.length > 1 ? values.pop() : undefined;
    if (typeof callback === "function") return start(name, values, callback);
    throw binding.invalidArgument("cb", "of type function", callback);
  };
  fs[`${name}Sync`] = (/** @type {unknown} */ path, /** @type {unknown[]} */ ...rest) => {
    const [operation, present] = calls[name](path, ...rest);
    const result = pool.block(operation);
    return present?.(result);
  };
  // Node spends more ticks on the way, but nothing else is waiting in the queue by then.
  promises[name] = (/** @type {unknown[]} */ ...values) =>
    new Promise((resolve, reject) => {
      /** @type {(error: unknown, result: unknown) => void} */
      const settle = (error, result) => (error ? reject(error) : resolve(result));
      try {
        start(name, values, settle);
      } catch (fault) {
        // Node checks the path in an async helper here, and awaits that.
        if (name !== "readFile") throw fault;
        host.microtask("readFile's rejection", () => reject(fault));
      }
    });
}

refuseMissing(promises, "fs.promises");
module.exports = refuseMissing(fs, "fs");
