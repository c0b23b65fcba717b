// https://html.spec.whatwg.org/multipage/web-messaging.html
const host = require("../host.js");
const { EventTarget } = require("./event-target.js");
const { eventKind, fire } = require("./events.js");
const { expose, setState, state } = require("./interfaces.js");

const MessageEvent = eventKind("MessageEvent", { data: null, source: null });

/** @param {unknown} value @param {unknown} transfer @param {string} sender */
function messageEvent(value, transfer, sender) {
  const event = new MessageEvent("message");
  const isPlain = !transfer && Object(value) !== value && typeof value !== "symbol";
  const caller = `'postMessage' on '${sender}'`;
  state(event).data = isPlain
    ? value
    : require("./structured-clone.js").clone(value, transfer, caller);
  return event;
}

class MessagePort extends EventTarget {
  constructor() {
    super();
    Object.assign(state(this), { lane: host.lane(), inbox: [], start: () => this.start() });
  }
  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer) {
    const event = messageEvent(value, transfer, "MessagePort");
    const { other, closed } = state(this);
    if (closed || state(other).closed) return;
    state(other).inbox.push(event);
    if (state(other).started) deliver(other);
  }
  start() {
    state(this).started = true;
    deliver(this);
  }
  close() {
    state(this).closed = true;
  }
}
expose(MessagePort);

/** A browser spends one task on each message. */
let deliver = (/** @type {MessagePort} */ port) => {
  const { inbox, lane } = state(port);
  for (const event of inbox.splice(0)) {
    const request = { label: "message on a port", lane };
    host.task({ source: "message", ...request }, () => state(port).closed || fire(port, event));
  }
};

class MessageChannel {
  constructor() {
    const [port1, port2] = [new MessagePort(), new MessagePort()];
    state(port1).other = port2;
    state(port2).other = port1;
    setState(this, { port1, port2 });
    if (asInNode) [port1, port2].forEach(asInNode.adopt);
  }
}
expose(MessageChannel, "port1", "port2");

const asInNode = host.name === "node" && require("./node-ports.js");
if (asInNode) {
  Object.defineProperties(
    MessagePort.prototype,
    Object.getOwnPropertyDescriptors(asInNode.methods),
  );
  deliver = asInNode.deliver;
}

const windowLane = host.lane();

/** @param {unknown} value @param {any} [target] @param {unknown} [transfer] */
function postMessage(value, target, transfer) {
  const origin = (typeof target === "object" ? target?.targetOrigin : target) ?? "/";
  if (origin !== "*" && origin !== "/") host.refuse(`\`postMessage\` to the origin ${origin}`);
  const event = messageEvent(value, transfer ?? target?.transfer, "Window");
  state(event).source = globalThis;
  require("../browser/window.js");
  const request = { label: "message to the window", lane: windowLane };
  host.task({ source: "message", ...request }, () => fire(globalThis, event));
}

module.exports = { MessageChannel, MessageEvent, MessagePort, postMessage };
