// The primitives that `src/api/host.rs` gives to the scripts in this folder.
//
// A script must never show: no `then`, `await` or `async` of its own unless the real
// host spends that tick too, since every tick can change the order of a program.

/** Which host this run follows. */
export const name: "browser" | "node" | "whiteboard";

/** What the program's front matter stipulates. */
export const given: {
  page: string | null;
  user: { at: number; click: string }[];
  files: Record<string, string>;
};

export interface TaskRequest {
  source: "timer" | "network" | "message" | "file" | "user" | "page" | "frame" | "idle";
  /** What a learner sees in the trace, such as `response from /puppy`. */
  label: string;
  /** Milliseconds from now. The loop times frames and idle callbacks itself. */
  delay?: number;
  /** For `network` and `message`: tasks keep their order only within one lane. */
  lane?: number;
  /** For `file`: how many rounds of Node's loop the operation takes at least. */
  steps?: number;
}

/** Asks for a task. In a browser, `run` has no frame on the call stack. */
export function task(request: TaskRequest, run: () => void): number;

/** Calls off a task. */
export function cancel(task: number): void;

/** Says whether Node stays alive just for this task. */
export function keepAlive(task: number, keepsAlive: boolean): void;

/** A fresh lane, for one request or one message port. */
export function lane(): number;

/** Queues a microtask. */
export function microtask(label: string, run: () => void): void;

/**
 * Calls one of the program's functions as a browser does: an error is reported, not
 * thrown, and if the stack is then empty the microtasks run.
 */
export function call(callback: Function, self: unknown, values: unknown[]): unknown;

/** Asks to hear of something. A listener returns `true` if the program dealt with it. */
export function listen(event: "error", listener: (error: unknown, inPromise: boolean) => boolean): void;
export function listen(
  event: "unhandledRejection" | "rejectionHandled",
  listener: (reason: unknown, promise: Promise<unknown>) => boolean,
): void;
export function listen(event: "beforeExit" | "exit", listener: (forcedCode?: number) => void): void;

/** The loop's time in milliseconds, for our own use. */
export function now(): number;

/** The time in milliseconds, for showing to the program. Reading it moves it. */
export function readClock(): number;

/** Keeps the thread busy. */
export function block(milliseconds: number): void;

/** How the program's `network` answers a URL. */
export function route(url: string): { after: number; body: string; status: number; fail: boolean };

/** Prints text. It adds no line end. */
export function write(text: string): void;

/** The text that `console.log` would print. */
export function format(...values: unknown[]): string;

/**
 * What `util.inspect` returns. Printing an instance of a class from this folder is refused,
 * unless it is an error or has a `Symbol.for("nodejs.util.inspect.custom")` method.
 */
export function inspect(value: unknown, options?: object | boolean, depth?: number | null): string;

/** Ends the run with "the program uses `what`, which Looplings does not model". */
export function refuse(what: string): never;

/** Ends the run because the program needs something that `frontMatter` would give it. */
export function missing(problem: string, frontMatter: string): never;

/** Ends the run normally. No `catch` or `finally` runs. */
export function halt(): never;
