// Each way to change the files in `disk.js`, as the system calls that Node makes.

const host = require("../host.js");
const disk = require("./disk.js");

const { absent, below, entries, isFile, isFolder, makeFolders, notAFolder, operation, parentOf } = disk;

/** @param {string} path */
const homeless = (path) => (isFile(parentOf(path)) ? "ENOTDIR" : absent(parentOf(path)));

/** @param {string} path */
const unwritable = (path) => homeless(path) || (isFolder(path) && "EISDIR");

/** @param {string} path */
function remove(path) {
  for (const each of [path, ...below(path)]) entries.delete(each);
}

/** @type {Record<string, (name: string, ...rest: any[]) => import("./disk.js").Operation>} */
module.exports = {
  // Open, which empties the file unless we append; write; close.
  write: (name, /** @type {string} */ bytes, { append, exclusive }) =>
    operation(
      "open",
      [name],
      true,
      (path) => (exclusive && entries.has(path) ? "EEXIST" : unwritable(path)),
      (path) => {
        let file = { bytes: "" };
        const open = () => {
          file = /** @type {typeof file} */ (entries.get(path) ?? file);
          entries.set(path, file);
          if (!append) file.bytes = "";
        };
        const write = () => {
          file.bytes = append ? file.bytes + bytes : bytes + file.bytes.slice(bytes.length);
        };
        return [open, write, null];
      },
    ),

  makeFolder: (name, recursive) =>
    operation(
      "mkdir",
      [name],
      true,
      (path) =>
        isFile(path) || (!recursive && entries.has(path)) ? "EEXIST" : !recursive && homeless(path),
      (path) => [() => makeFolders(path)],
    ),

  unlink: (name) =>
    operation(
      "unlink",
      [name],
      true,
      (path) => absent(path) || unwritable(path),
      (path) => [() => remove(path)],
    ),

  removeFolder: (name) =>
    operation(
      "rmdir",
      [name],
      true,
      (path) => notAFolder(path) || (below(path).length > 0 && "ENOTEMPTY"),
      (path) => [() => remove(path)],
    ),

  // Node checks the path twice before it removes anything.
  remove: (name, { force, recursive }) =>
    operation(
      "lstat",
      [name],
      true,
      (path) => !force && absent(path),
      (path) => [
        () =>
          void (
            isFolder(path) &&
            !recursive &&
            host.refuse("`rm` of a folder without `recursive`")
          ),
        null,
        () => remove(path),
      ],
    ),

  move: (name, destination, /** @type {boolean} */ copy) =>
    operation(
      copy ? "copyfile" : "rename",
      [name, destination],
      true,
      (from, to) => absent(from) || unwritable(to),
      (from, to) => [
        () => {
          const file = entries.get(from) ?? {};
          if (isFolder(from)) host.refuse("a folder as a file to rename or copy");
          if (!copy) entries.delete(from);
          entries.set(to, copy ? { ...file } : file);
        },
      ],
    ),
};
