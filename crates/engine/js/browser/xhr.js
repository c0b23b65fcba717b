// https://xhr.spec.whatwg.org/, answered from the program's `network`.
const host = require("../host.js");
const { EventTarget } = require("../web/event-target.js");
const { Event, eventKind, fire } = require("../web/events.js");
const { expose, state } = require("../web/interfaces.js");

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const NO_RESPONSE = { status: 0, text: "", sent: false };

/** A body comes just behind any zero-delay timer that is set when the headers arrive. */
const BODY_DELAY = 0.001;

const ProgressEvent = eventKind("ProgressEvent", {});

/** @type {(name: string, method: string, problem: string) => Error} */
function failure(name, method, problem) {
  const { DOMException } = require("../web/dom-exception.js");
  return new DOMException(`Failed to execute '${method}' on 'XMLHttpRequest': ${problem}.`, name);
}

class XMLHttpRequestEventTarget extends EventTarget {}
expose(XMLHttpRequestEventTarget);

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  timeout = 0;
  responseType = "";
  withCredentials = false;

  constructor() {
    super();
    Object.assign(state(this), NO_RESPONSE, { readyState: 0, attempt: 0, tasks: [] });
    state(this).lane = host.lane();
  }
  /** @param {string} method @param {string} url @param {unknown[]} rest */
  open(method, url, ...rest) {
    const wasOpen = state(this).readyState === 1;
    const request = { method: `${method}`.toUpperCase(), url: `${url}` };
    reset(this, { ...request, waits: rest.length > 0 && !rest[0] });
    if (!wasOpen) moveTo(this, 1);
  }
  setRequestHeader() {
    requireOpen(this, "setRequestHeader");
  }
  send() {
    requireOpen(this, "send");
    const own = state(this);
    const { url, attempt } = own;
    const route = host.route(url);
    own.sent = true;
    if (own.waits) {
      host.block(route.after);
      if (!route.fail) return receive(this, route);
      reset(this, { readyState: 4 });
      throw failure("NetworkError", "send", `Failed to load '${url}'`);
    }
    fire(this, new ProgressEvent("loadstart"));
    if (own.attempt !== attempt) return;
    const arrive = () => (route.fail ? giveUp(this, "error") : receive(this, route));
    later(this, `response from ${url}`, route.after, arrive);
    if (this.timeout > 0) {
      const limit = { label: `timeout of ${url}`, delay: Number(this.timeout) };
      own.tasks.push(host.task({ source: "timer", ...limit }, () => giveUp(this, "timeout")));
    }
  }
  abort() {
    if (state(this).sent) giveUp(this, "abort");
    if (state(this).readyState === 4) reset(this, { readyState: 0 });
  }
  get statusText() {
    return state(this).status ? require("../web/status-text.js")(state(this).status) : "";
  }
  get responseText() {
    if (this.responseType && this.responseType !== "text") {
      host.refuse("`responseText` together with another `responseType`");
    }
    return state(this).text;
  }
  get response() {
    const own = state(this);
    if (this.responseType !== "json") return this.responseText;
    try {
      return own.readyState === 4 ? (own.json ??= JSON.parse(own.text)) : null;
    } catch {
      return null;
    }
  }
}
for (const owner of [XMLHttpRequest, XMLHttpRequest.prototype]) Object.assign(owner, STATES);
expose(XMLHttpRequest, "readyState", "status");

/** @param {XMLHttpRequest} request @param {string} method */
function requireOpen(request, method) {
  if (state(request).readyState === 1 && !state(request).sent) return;
  throw failure("InvalidStateError", method, "The object's state must be OPENED");
}

/** @param {XMLHttpRequest} request @param {object} fields */
function reset(request, fields) {
  const own = state(request);
  for (const task of own.tasks.splice(0)) host.cancel(task);
  Object.assign(own, NO_RESPONSE, { attempt: own.attempt + 1, json: undefined }, fields);
}

/** @type {(request: XMLHttpRequest, label: string, delay: number, step: () => void) => void} */
function later(request, label, delay, step) {
  // The whiteboard's responses skip the task queue, which makes sense only for a promise.
  const source = host.name === "whiteboard" ? "page" : "network";
  state(request).tasks.push(host.task({ source, label, delay, lane: state(request).lane }, step));
}

/** @param {XMLHttpRequest} request @param {number} readyState */
function moveTo(request, readyState) {
  state(request).readyState = readyState;
  fire(request, new Event("readystatechange"));
}

/** @param {XMLHttpRequest} request @param {string} type */
function giveUp(request, type) {
  reset(request, {});
  moveTo(request, 4);
  fire(request, new ProgressEvent(type));
  fire(request, new ProgressEvent("loadend"));
}

/** @param {XMLHttpRequest} request @param {{ status: number, body: string }} route */
function receive(request, { status, body }) {
  const own = state(request);
  const text = own.method === "HEAD" ? "" : body;
  // Any listener may abort the request, or open it again.
  const { attempt } = own;
  const goesOn = () => own.attempt === attempt;
  const finish = () => {
    for (const task of own.tasks.splice(0)) host.cancel(task);
    Object.assign(own, { text, sent: false });
    moveTo(request, 4);
    if (!goesOn()) return;
    fire(request, new ProgressEvent("load"));
    fire(request, new ProgressEvent("loadend"));
  };
  own.status = status;
  if (own.waits) return finish();
  if (text) {
    later(request, `body of ${own.url}`, BODY_DELAY, () => {
      own.text = text;
      moveTo(request, 3);
      if (goesOn()) fire(request, new ProgressEvent("progress"));
    });
  }
  later(request, `end of the response from ${own.url}`, BODY_DELAY, finish);
  moveTo(request, 2);
}

module.exports = { XMLHttpRequest };
