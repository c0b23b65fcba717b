// What one block holds through `using`. `src/source/using.rs` writes the calls.
// https://tc39.es/proposal-explicit-resource-management/#sec-disposeresources

/** @type {{ dispose: symbol, asyncDispose: symbol }} */
const { dispose, asyncDispose } = /** @type {any} */ (Symbol);

/** @param {unknown} value */
const hidden = (value) => ({ value, writable: true, configurable: true });

/**
 * It is no class, since the language's errors can be called without `new`.
 * @param {unknown} error @param {unknown} suppressed @param {string} [message]
 */
function SuppressedError(error, suppressed, message) {
  const made = Reflect.construct(Error, [message], SuppressedError);
  const prototype = new.target?.prototype;
  if (Object(prototype) === prototype) Object.setPrototypeOf(made, prototype);
  return Object.defineProperties(made, { error: hidden(error), suppressed: hidden(suppressed) });
}
Object.setPrototypeOf(SuppressedError, Error);
Object.defineProperty(SuppressedError, "prototype", {
  value: Object.create(Error.prototype, {
    constructor: hidden(SuppressedError),
    name: hidden("SuppressedError"),
    message: hidden(""),
  }),
  writable: false,
});

class Resources {
  /** @type {{ release?: () => unknown, isAwaited: boolean }[]} */
  held = [];
  /** @type {unknown[]} Empty, or the one error to throw at the end. */
  thrown = [];
  /** An `await using` of nothing still waits once, unless a disposal is awaited anyway. */
  owesAwait = false;
  hasAwaited = false;

  /** @param {any} value @param {boolean} isAwaited */
  add(value, isAwaited) {
    if (value === null || value === undefined) {
      if (isAwaited) this.held.push({ isAwaited });
      return value;
    }
    if (Object(value) !== value) {
      throw new TypeError("An object is expected with `using` declarations");
    }
    const method = isAwaited ? value[asyncDispose] : undefined;
    const plain = method ?? value[dispose];
    if (typeof plain !== "function") {
      throw new TypeError("Symbol(Symbol.dispose) is not a function");
    }
    let release = () => plain.call(value);
    if (isAwaited && !method) release = async () => void plain.call(value);
    this.held.push({ release, isAwaited });
    return value;
  }

  remain() {
    while (this.held.length > 0 && !this.held.at(-1)?.release) {
      this.held.pop();
      this.owesAwait = !this.hasAwaited;
    }
    return this.held.length > 0 || this.owesAwait;
  }

  awaitsNext() {
    return this.owesAwait || this.held.at(-1)?.isAwaited;
  }

  dispose() {
    const isAwaited = this.held.at(-1)?.isAwaited ?? false;
    const next = this.owesAwait && !isAwaited ? undefined : this.held.pop();
    this.owesAwait = false;
    this.hasAwaited ||= isAwaited;
    return next?.release?.();
  }

  /** @param {unknown} error */
  fail(error) {
    const message = "An error was suppressed during disposal";
    this.thrown = [this.thrown.length ? SuppressedError(error, this.thrown[0], message) : error];
  }

  end() {
    if (this.thrown.length) throw this.thrown[0];
  }
}

module.exports = { $$Resources: Resources, SuppressedError };
