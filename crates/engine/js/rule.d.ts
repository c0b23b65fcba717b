/**
 * What the prelude of a changed rule can use. `runtime/ruled/prelude.rs` provides it.
 * A prelude may add members of its own, for its rewrite to call.
 */
declare const $$rule: {
  /** The primitives that the host's own APIs are built on. */
  host(): typeof import("./host.js");
  isSettled(promise: Promise<unknown>): boolean;
  /** Gives its value or throws its reason. If it is pending, the run has hung. */
  outcome<T>(promise: Promise<T>): T;
  /**
   * Calls `call`, and runs the jobs that it asked for before returning its result.
   * With `followUp`, also the jobs that those ask for.
   */
  atOnce<T>(call: () => T, followUp?: boolean): T;
  /** Turns the loop on top of the caller, until the promise settles or nothing is left. */
  runUntil(promise: Promise<unknown>): void;
  /** Calls back at the end of the job in which the promise settles, with no microtask. */
  whenSettled(promise: Promise<unknown>, callback: () => void): void;
  /** When a promise is resolved with another, calls this at once in place of `then`. */
  adoptWith(
    adopt: (
      this: Promise<unknown>,
      resolve: (value: unknown) => void,
      reject: (reason: unknown) => void,
    ) => void,
  ): void;
  [own: string]: unknown;
};
