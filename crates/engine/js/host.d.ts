// The primitives that `src/api/host.rs` gives to the scripts in this folder.
//
// A script may use `then`, `await` or `async` only where the real host spends that tick too,
// since any extra tick can change the order of a program's output.

/** Which host this run follows. */
export const name: "browser" | "node" | "whiteboard";

/** What the program's front matter gives it. */
export const given: {
  page: string | null;
  user: { at: number; click: string }[];
  files: Record<string, string>;
};

export type Priority = "user-blocking" | "user-visible" | "background";

export interface TaskRequest {
  source: "timer" | "network" | "message" | "file" | "user" | "page" | "frame" | "idle" | "close"
    | "posted" | "yielded" | "compute";
  /** For `posted` and `yielded`. */
  priority?: Priority;
  /** What a learner sees in the trace, such as `response from /puppy`. */
  label: string;
  /** Milliseconds from now. The loop times frames and idle callbacks itself. */
  delay?: number;
  /** For `network` and `message`: tasks keep their order only within one lane. */
  lane?: number;
  /** For `file`: how many rounds of Node's loop the operation takes at least. */
  steps?: number;
  /** Under Node too, `run` has no frame on the call stack. */
  frameless?: boolean;
}

/** Asks for a task. In a browser, `run` has no frame on the call stack. */
export function task(request: TaskRequest, run: () => void): number;

/** Calls off a task. */
export function cancel(task: number): void;

/** Moves a `posted` or `yielded` task to another priority. */
export function setPriority(task: number, priority: Priority): void;

/** Sets a number that the running code passes on to its microtasks. It is 0 at first. */
export function inherit(number: number): void;
export function inherited(): number;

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

/** After `call`, whether an uncaught error has left ticks or microtasks waiting. */
export function checkpointWasCutShort(): boolean;

/** Asks to hear of something. A listener returns `true` if the program dealt with it. */
export function listen(event: "error", listener: (error: unknown, inPromise: boolean) => boolean): void;
export function listen(
  event: "unhandledRejection" | "rejectionHandled",
  listener: (reason: unknown, promise: Promise<unknown>) => boolean,
): void;
export function listen(event: "warning", listener: (message: string, name: string) => void): void;
export function listen(event: "beforeExit" | "exit", listener: (forcedCode?: number) => void): void;

/** The loop's time in milliseconds, for our own use. */
export function now(): number;

/** The time in milliseconds, for showing to the program. Reading it moves it. */
export function readClock(): number;

/** A number from which to make up what differs between machines. It differs between replays. */
export function variation(): number;

/** Keeps the thread busy. */
export function block(milliseconds: number): void;

/** Like `block`, for computing that a slow machine takes longer over. */
export function work(milliseconds: number): void;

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

/** Ends the run because the `page` lacks an element, such as the HTML in `sample`. */
export function missing(selector: string, sample: string, isClickTarget: boolean): never;

/** Ends the run normally. No `catch` or `finally` runs. */
export function halt(): never;

// The rest are in `src/api/web.rs`, `src/api/url.rs` and `src/api/dom.rs`.

/** A pending promise. It is the language's own, even if the program has its own `Promise`. */
export function promise(): {
  promise: Promise<any>;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
};

/** Throws the host's `TypeError` unless `value` is a function. */
export function requireCallback(api: string, value: unknown): void;

/** Runs code that belongs to the program, such as an `onclick` attribute. */
export function evaluate(code: string): any;

export type Note = "nobody clicks" | "never happens" | "port left open";

/** Adds a note about a kind of event, or takes it back. `model` has the words for each. */
export function note(note: Note, event: string, stands: boolean): void;

/** Whether the real interface with this name has such a member of its own. */
export function hasMember(name: string, member: string): boolean;

/** Whether the code of one of these scripts holds `word`, other than after a dot. Asking does not load it. */
export function scriptMentions(script: string, word: string): boolean;

/** The name of the interface of an element. */
export function interfaceOf(tag: string): string;

/** `btoa` and `atob`, with `null` for text that they reject. */
export function toBase64(text: string): string | null;
export function fromBase64(text: string): string | null;

/** The members of a `URL`, such as `href` and `search`, or `null` if the address is invalid. */
export function parseUrl(address: string, base?: string): Record<string, string> | null;
/** The members of the URL `href` after one of them has been assigned to. */
export function changeUrl(href: string, part: string, value: string): Record<string, string>;
/** The names and values in a query that has no leading `?`. */
export function parseQuery(query: string): [string, string][];
export function encodeForQuery(text: string): string;

/** A node of the page, by number. The document is 0. */
export type Handle = number;

/** The page's tree. It checks nothing and tells no observer. */
export function dom(): {
  /** A tag, or `#text`, `#comment`, `#document` or `#document-fragment`. */
  name(node: Handle): string;
  create(name: string, text?: string): Handle;
  /** The nodes that `html` makes inside an element with this tag. */
  parse(tag: string, html: string): Handle[];
  relative(node: Handle, which: "parent" | "first" | "last" | "next" | "previous"): Handle | null;
  children(node: Handle, onlyElements?: boolean): Handle[];
  /** The node itself, then its ancestors. */
  path(node: Handle): Handle[];
  insert(node: Handle, parent: Handle, before: Handle | null): void;
  detach(node: Handle): void;
  attribute(node: Handle, name: string): string | null;
  attributeNames(node: Handle): string[];
  setAttribute(node: Handle, name: string, value: string | null): void;
  text(node: Handle): string;
  /** For a text or comment node. */
  setText(node: Handle, text: string): void;
  html(node: Handle, outer: boolean): string;
  /** The first `limit` elements that match, or all of them. `made` looks outside the page too. */
  select(node: Handle, selector: string, among: "descendants" | "path" | "made", limit?: number): Handle[];
};
