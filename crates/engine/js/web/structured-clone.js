// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal
const host = require("../host.js");

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/**
 * @param {unknown} original
 * @param {any} options
 * @param {string} caller How a browser names the function in an error.
 */
function clone(original, options, caller) {
  if ((options?.transfer ?? options)?.length) host.refuse("a list of objects to transfer");
  const copies = new Map();

  /** @type {(value: any, kind: string) => never} */
  function fail(value, kind) {
    const { DOMException } = require("./dom-exception.js");
    const place = host.name === "node" ? "" : `Failed to execute ${caller}: `;
    const shown = typeof value === "object" ? `#<${kind}>` : String(value);
    throw new DOMException(`${place}${shown} could not be cloned.`, "DataCloneError");
  }

  /** @type {(value: any, kind: string) => any} */
  function emptyCopy(value, kind) {
    if (Array.isArray(value)) return new Array(value.length);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (ArrayBuffer.isView(value)) {
      const { buffer, byteOffset, byteLength, length = byteLength } = /** @type {any} */ (value);
      return new /** @type {any} */ (globalThis)[kind](copy(buffer), byteOffset, length);
    }
    if (kind === "Error") {
      const Kind = ERRORS.find(({ name }) => name === value.name) ?? Error;
      return new Kind(value.message, "cause" in value ? { cause: copy(value.cause) } : {});
    }
    if (/^(Number|String|Boolean|BigInt)$/.test(kind)) return Object(value.valueOf());
    if (/^(Promise|Weak\w+|Generator)$/.test(kind)) fail(value, kind);
    return kind === "Object" ? {} : host.refuse(`a structured clone of a \`${kind}\``);
  }

  /** @type {(value: any) => any} */
  function copy(value) {
    if (typeof value === "function" || typeof value === "symbol") fail(value, "");
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    const made = emptyCopy(value, kind);
    copies.set(value, made);
    if (kind === "Map") for (const [key, item] of value) made.set(copy(key), copy(item));
    if (kind === "Set") for (const item of value) made.add(copy(item));
    for (const key of kind === "Object" || kind === "Array" ? Object.keys(value) : []) {
      const plain = { writable: true, enumerable: true, configurable: true };
      Object.defineProperty(made, key, { ...plain, value: copy(value[key]) });
    }
    return made;
  }

  return copy(original);
}

/** @param {unknown} value @param {object} [options] */
function structuredClone(value, options) {
  return clone(value, options, "'structuredClone' on 'Window'");
}

module.exports = { clone, structuredClone };
