// `fs.createReadStream`: a file that is opened, read piece by piece and closed, each as a
// step of its own in the thread pool. Every tick here is one that Node spends too.
// https://nodejs.org/docs/latest-v24.x/api/fs.html#class-fsreadstream

const host = require("../host.js");
const binding = require("./binding.js");
const { Buffer } = require("./buffer.js");
const { reads } = require("./disk.js");
const EventEmitter = require("./emitter.js");
const pool = require("./thread-pool.js");

const { nextTick } = binding;
const INSPECT = Symbol.for("nodejs.util.inspect.custom");

/** The number that `open` listeners get depends on what else the process has open. */
const refuseDescriptor = () => host.refuse("a file descriptor");
const DESCRIPTOR = { [INSPECT]: refuseDescriptor, [Symbol.toPrimitive]: refuseDescriptor };

/** The first bytes of a UTF-8 character whose last ones have yet to be read. */
const CUT_CHARACTER = /([\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})?$/;

const abortError = () =>
  Object.assign(binding.error("ABORT_ERR", "The operation was aborted"), { name: "AbortError" });
const prematureClose = () => binding.error("ERR_STREAM_PREMATURE_CLOSE", "Premature close");

class ReadStream extends EventEmitter {
  bytesRead = 0;
  destroyed = false;
  closed = false;
  readableEnded = false;
  /** @type {boolean | null} `null` until anything has started or paused the stream. */
  readableFlowing = null;
  /** @type {{ bytes?: string } | undefined} */
  #file;
  /** @type {any[]} What has been read, and not yet handed over. */
  #chunks = [];
  #cutCharacter = "";
  /** @type {string | undefined} */
  #encoding;
  #range;
  /** Whether the thread pool is opening or reading the file. */
  #isBusy = true;
  #isWanted = false;
  #isResuming = false;
  #isAtEnd = false;
  /** @type {unknown} */
  #error;
  /** @type {(() => void) | undefined} Wakes the `for await` loop, if there is one. */
  #wake;

  /** @param {string} path @param {Record<string, any>} options */
  constructor(path, { encoding, highWaterMark = 65536, start = 0, end = Infinity, ...rest }) {
    super();
    if (Object.values(rest).includes(false)) host.refuse("a file stream that stays open");
    const isCount = (/** @type {number} */ value) => Number.isInteger(value) && value >= 0;
    const isRange = isCount(start) && start <= end && (isCount(end) || end === Infinity);
    if (!isRange || !isCount(highWaterMark) || highWaterMark === 0) {
      host.refuse("such a `start`, `end` or `highWaterMark`");
    }
    this.path = path;
    this.readableHighWaterMark = highWaterMark;
    this.#range = { start, end };
    if (encoding) this.setEncoding(encoding);
    nextTick(() => this.#open());
  }

  /** @type {(name: string, listener: Function) => this} */
  on(name, listener) {
    if (name === "readable") host.refuse("a stream's `readable` event");
    super.on(name, listener);
    if (name === "data" && this.readableFlowing !== false) this.resume();
    return this;
  }

  /** @type {(name: string, listener: Function) => this} */
  addListener(name, listener) {
    return this.on(name, listener);
  }

  setEncoding(encoding = "utf8") {
    if (this.bytesRead > 0) host.refuse("`setEncoding` once a stream is under way");
    this.#encoding = encoding.toLowerCase();
    if (this.#encoding === "base64") host.refuse("the encoding `base64` for a stream");
    return this;
  }

  isPaused() {
    return this.readableFlowing === false;
  }

  pause() {
    if (this.destroyed || this.readableFlowing === false) return this;
    this.readableFlowing = false;
    this.emit("pause");
    return this;
  }

  resume() {
    if (this.destroyed || this.readableFlowing) return this;
    if (this.#wake) host.refuse("`resume` during a `for await` over a stream");
    this.readableFlowing = true;
    if (this.#isResuming) return this;
    this.#isResuming = true;
    nextTick(() => {
      this.#want();
      this.#isResuming = false;
      this.emit("resume");
      this.#flow();
    });
    return this;
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (typeof callback === "function") this.#whenOver(callback);
    this.destroy();
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.#error = error;
    if (!this.#isBusy) this.#close();
    return this;
  }

  async *[Symbol.asyncIterator]() {
    let wake = () => {};
    /** @type {{ error: unknown } | undefined} */
    let over;
    this.#wake = () => wake();
    this.readableFlowing = false;
    this.#whenOver((/** @type {unknown} */ error) => {
      over = { error };
      wake();
    });
    try {
      for (;;) {
        const chunk = this.destroyed ? undefined : this.#take();
        if (chunk !== undefined) yield chunk;
        else if (over?.error) throw over.error;
        else if (over) return;
        else await new Promise((resolve) => (wake = () => resolve(undefined)));
      }
    } finally {
      if (!this.destroyed) this.destroy(abortError());
    }
  }

  [INSPECT]() {
    return host.refuse("the printed form of a stream");
  }

  /** Calls back once, at an error or else when the stream has closed. @param {Function} callback */
  #whenOver(callback) {
    let isOver = false;
    const finish = (/** @type {unknown[]} */ ...error) => {
      if (isOver) return;
      isOver = true;
      callback(...error);
    };
    const closed = () => {
      if (this.#error) finish(this.#error);
      else if (this.readableEnded) finish();
      else finish(prematureClose());
    };
    this.on("error", finish).on("close", closed);
    if (this.closed) nextTick(closed);
  }

  /** @type {(what: string, step: (() => unknown) | null, done: (result: any) => void) => void} */
  #step(what, step, done) {
    const paths = [binding.absolute(this.path)];
    const operation = { paths, writes: false, check() {}, steps: [step] };
    pool.start(operation, this.#label(what), (_, result) => done(result));
  }

  /** @param {string} what */
  #label(what) {
    return `${what} of ${this.path.split("/").pop()}`;
  }

  #open() {
    pool.start(reads.open(this.path), this.#label("opening"), (error, file) => {
      nextTick(this.#afterOpening.bind(this, error));
      if (error) return;
      this.#file = /** @type {{ bytes?: string }} */ (file);
      this.emit("open", DESCRIPTOR);
      this.emit("ready");
    });
  }

  /** @param {unknown} error */
  #afterOpening(error) {
    this.#isBusy = false;
    if (this.destroyed) {
      this.#error = this.#error ?? error;
      this.#close();
    } else if (error) this.destroy(error);
    else nextTick(() => this.#readAhead());
  }

  #want() {
    this.#isWanted = true;
    this.#readAhead();
  }

  /** Reads on, unless a piece is waiting that nobody has taken. */
  #readAhead() {
    const held = this.#chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    const isDone = this.#isAtEnd || this.destroyed;
    if (!this.#isWanted || this.#isBusy || isDone || held >= this.readableHighWaterMark) return;
    const from = this.#range.start + this.bytesRead;
    const to = Math.min(from + this.readableHighWaterMark, this.#range.end + 1);
    if (to <= from) {
      this.#reachEnd();
      return nextTick(() => this.#announce());
    }
    this.#isBusy = true;
    const read = () => this.#file?.bytes?.slice(from, to) ?? host.refuse("a folder as a file to read");
    this.#step("reading", read, (bytes) => {
      this.#isBusy = false;
      if (this.destroyed) return this.#close();
      if (bytes) return this.#receive(bytes);
      this.#reachEnd();
      this.#announce();
    });
  }

  #reachEnd() {
    this.#isAtEnd = true;
    if (this.#cutCharacter) this.#chunks.push(binding.decode(this.#cutCharacter, "utf8"));
  }

  /** @param {string} bytes */
  #receive(bytes) {
    this.bytesRead += bytes.length;
    if (this.#encoding?.startsWith("utf")) {
      bytes = this.#cutCharacter + bytes;
      this.#cutCharacter = CUT_CHARACTER.exec(bytes.slice(-3))?.[0] ?? "";
      bytes = bytes.slice(0, bytes.length - this.#cutCharacter.length);
    }
    const chunk = this.#encoding ? binding.decode(bytes, this.#encoding) : Buffer.from(bytes, "latin1");
    const isAwaited = this.readableFlowing && this.listenerCount("data") > 0;
    if (bytes && isAwaited && this.#chunks.length === 0) {
      this.emit("data", chunk);
    } else if (bytes) {
      this.#chunks.push(chunk);
      nextTick(() => this.#announce());
    }
    nextTick(() => this.#readAhead());
  }

  #announce() {
    if (this.destroyed) return;
    this.#wake?.();
    this.#flow();
  }

  #flow() {
    while (this.readableFlowing && this.#take() !== undefined);
  }

  /** Hands over one piece if the stream is flowing, and otherwise all that it holds. */
  #take() {
    const chunks = this.#chunks.splice(0, this.readableFlowing ? 1 : Infinity);
    this.#want();
    if (this.#isAtEnd && this.#chunks.length === 0) nextTick(() => this.#end());
    if (chunks.length === 0) return undefined;
    const chunk = this.#encoding ? chunks.join("") : Buffer.concat(chunks);
    this.emit("data", chunk);
    return chunk;
  }

  #end() {
    if (this.readableEnded || this.#error || this.closed) return;
    this.readableEnded = true;
    this.emit("end");
    this.destroy();
  }

  #close() {
    const announce = () => {
      if (this.#error) this.emit("error", this.#error);
      this.emit("close");
    };
    const closed = () => {
      this.closed = true;
      nextTick(announce);
    };
    if (this.#file) this.#step("closing", null, closed);
    else closed();
  }
}

binding.refuseMembers(
  ReadStream.prototype,
  "stream",
  `_readableState autoClose compose drop end errored every fd filter find flags flatMap forEach
  iterator map mode open pending pipe pos push read readable readableAborted readableBuffer
  readableDidRead readableEncoding readableLength readableObjectMode reduce some start take toArray
  unpipe unshift wrap`,
);

/** @type {(path: string, options: Record<string, any>) => ReadStream} */
module.exports.open = (path, options) => new ReadStream(path, options);
