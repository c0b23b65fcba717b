// The page finishes loading after the program, which is its only script.
// https://html.spec.whatwg.org/multipage/parsing.html#the-end
const host = require("../host.js");
const { Event, fire } = require("../web/events.js");
const { handlerProperty } = require("../web/handlers.js");
const { state } = require("../web/interfaces.js");
const { classNamed, document, dom, mutated, wrap } = require("./document.js");

/** Puts a task behind the zero-delay timers that the script sets, and ahead of all else. */
const AFTER_SCRIPT = 0.001;

let readyState = "";

/** @param {string} next */
function moveTo(next) {
  if (readyState !== next) {
    readyState = next;
    fire(document, new Event("readystatechange"));
  }
  return document;
}

/** The body's handlers for these events are the window's own. */
function shareHandlersWithBody() {
  for (const type of ["load", "pageshow"]) {
    const { get, set } = handlerProperty(type);
    Object.defineProperty(classNamed("HTMLBodyElement").prototype, `on${type}`, {
      configurable: true,
      get: get?.bind(globalThis),
      set: set?.bind(globalThis),
    });
  }
}

/** The parser sets the body's handlers, such as `onload`, when it reaches the body. */
const meetBody = () => wrap(dom.select(0, "body", "descendants", 1)[0]);

/** A script runs when the parser reaches it, so what follows it is not there yet. */
function holdBackRestOfPage() {
  const [script] = dom.select(0, "script", "descendants", 1);
  if (script === undefined) return;
  const [, ...ancestors] = dom.path(script);
  const held = ancestors.flatMap((parent, depth) => {
    const children = dom.children(parent);
    const later = children.slice(children.indexOf(depth ? ancestors[depth - 1] : script) + 1);
    return later.map((node) => ({ parent, node }));
  });
  if (held.length === 0) return;
  for (const { node } of held) dom.detach(node);
  host.task({ source: "page", label: "parsing of the rest of the page" }, () => {
    for (const { parent, node } of held) parse(node, parent);
    meetBody();
  });
}

/**
 * Adds a node as the parser does: first the node, then each of its children.
 * @param {number} node
 * @param {number} parent
 */
function parse(node, parent) {
  const children = dom.children(node);
  for (const child of children) dom.detach(child);
  const previous = dom.relative(parent, "last");
  dom.insert(node, parent, null);
  const change = { removed: [], added: [node], previous, next: null };
  mutated({ type: "childList", target: wrap(parent), ...change });
  for (const child of children) parse(child, node);
}

/** @param {boolean} isModule A module runs once parsing is over, just before the event. */
function start(isModule) {
  readyState = isModule ? "interactive" : "loading";
  shareHandlersWithBody();
  if (!isModule) holdBackRestOfPage();
  meetBody();
  const delay = isModule ? 0 : AFTER_SCRIPT;
  host.task({ source: "page", label: "DOMContentLoaded event", delay }, () => {
    fire(moveTo("interactive"), new Event("DOMContentLoaded", { bubbles: true }));
  });
  host.task({ source: "page", label: "load event", delay }, () => {
    const shownTarget = moveTo("complete");
    for (const event of [new Event("load"), new Event("pageshow")]) {
      Object.assign(state(event), { shownTarget });
      fire(globalThis, event);
    }
  });
}

/**
 * The ready state. `api/browser.rs` starts the loading only for code that names it.
 * @param {string} what
 */
const requireStarted = (what) => readyState || host.refuse(`${what} under a computed name`);

module.exports = { requireStarted, start };
