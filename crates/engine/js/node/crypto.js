// The two functions of `node:crypto` that show the thread pool at work.
// https://nodejs.org/docs/latest-v24.x/api/crypto.html

const host = require("../host.js");
const binding = require("./binding.js");
const { Buffer } = require("./buffer.js");

const { random } = Math;

const MAX_BYTES = 65536;

/** @type {Record<string, { size: number, milliseconds: number }>} One round on a fast machine. */
const DIGESTS = {
  sha1: { size: 20, milliseconds: 0.0001 },
  sha256: { size: 32, milliseconds: 0.0001 },
  sha384: { size: 48, milliseconds: 0.0002 },
  sha512: { size: 64, milliseconds: 0.0002 },
};

/** @type {(value: any, name: string, least: number, most: number) => void} */
function checkCount(value, name, least, most) {
  if (typeof value !== "number") throw binding.invalidArgument(name, "of type number", value);
  if (!Number.isInteger(value) || value < least || value > most) {
    host.refuse(`${value} as the \`${name}\` for \`node:crypto\``);
  }
}

/** @type {(label: string, delay: number, callback: unknown, result: () => unknown) => void} */
function handToPool(label, delay, callback, result) {
  if (typeof callback !== "function") {
    throw binding.invalidArgument("callback", "of type function", callback);
  }
  // Reading `env` would load all of `process`. Until a program has done so, it has set nothing.
  const env = Object.hasOwn(binding.process, "env") ? binding.process.env : {};
  if ((env?.UV_THREADPOOL_SIZE ?? "4") !== "4") {
    host.refuse("a `UV_THREADPOOL_SIZE` other than 4");
  }
  const request = { label: `${label} in the thread pool`, delay };
  host.task({ source: "compute", ...request }, () => callback(null, result()));
}

/**
 * A buffer that is filled when it is first read. Deriving a key is slow on purpose, and
 * most programs about scheduling never look at theirs.
 *
 * @type {(length: number, bytes: () => string) => Uint8Array}
 */
function lazyBuffer(length, bytes) {
  const buffer = new Buffer(length);
  let isFilled = false;
  /** @returns {any} */
  const filled = () => {
    if (!isFilled) buffer.set(Buffer.from(bytes(), "latin1"));
    isFilled = true;
    return buffer;
  };
  // Printing looks behind a proxy, and finds this.
  const custom = Symbol.for("nodejs.util.inspect.custom");
  const print = () => Reflect.get(Buffer.prototype, custom).call(filled());
  Object.defineProperty(buffer, custom, { value: print, writable: true, configurable: true });
  return new Proxy(buffer, {
    get(_, key) {
      const value = (key === "length" || key === "then" ? buffer : filled())[key];
      return typeof value === "function" && key !== "constructor" ? value.bind(buffer) : value;
    },
    set: (_, key, value) => Reflect.set(filled(), key, value),
  });
}

/** @param {any[]} values */
function derivation([password, salt, iterations, keylen, digest]) {
  if (typeof digest !== "string") throw binding.invalidArgument("digest", "of type string", digest);
  const [secret, spice] = [password, salt].map((value) =>
    typeof value === "string" || value instanceof Uint8Array
      ? Buffer.from(value).toString("latin1")
      : host.refuse("a password or salt that is neither text nor a buffer"),
  );
  checkCount(iterations, "iterations", 1, 2 ** 31 - 1);
  checkCount(keylen, "keylen", 1, MAX_BYTES);
  const name = digest.toLowerCase().replace("-", "");
  const { size, milliseconds } = DIGESTS[name] ?? host.refuse(`the digest \`${digest}\``);
  return {
    time: iterations * Math.ceil(keylen / size) * milliseconds,
    key: () => lazyBuffer(keylen, () => binding.pbkdf2(secret, spice, iterations, keylen, name)),
  };
}

const crypto = {
  /** @param {unknown[]} values */
  pbkdf2(...values) {
    if (typeof values[4] === "function") values.splice(4, 0, undefined);
    const { time, key } = derivation(values);
    handToPool("pbkdf2", time, values[5], key);
  },
  /** @param {unknown[]} values */
  pbkdf2Sync(...values) {
    const { time, key } = derivation(values);
    host.work(time);
    return key();
  },
  /** @type {(size: number, callback?: unknown) => unknown} */
  randomBytes(size, callback) {
    checkCount(size, "size", 0, MAX_BYTES);
    const bytes = () => new Buffer(Array.from({ length: size }, () => random() * 256));
    if (callback === undefined) return bytes();
    // With nothing to fill, Node calls back on the spot.
    if (size === 0 && typeof callback === "function") return void callback(null, bytes());
    return handToPool("randomBytes", 0, callback, bytes);
  },
};

module.exports = binding.refuseMissing(crypto, "crypto");
