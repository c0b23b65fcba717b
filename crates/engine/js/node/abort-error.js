/** What Node's own functions reject with when their `signal` is aborted. */
module.exports = class AbortError extends Error {
  /** @param {{ reason: unknown }} signal */
  constructor(signal) {
    super("The operation was aborted", { cause: signal.reason });
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
};
