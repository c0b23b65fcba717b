// The program is the last script in the body, so the page finishes loading after it.
// https://html.spec.whatwg.org/multipage/parsing.html#the-end
const host = require("../host.js");
const { Event, fire } = require("../web/event-target.js");
const { state } = require("../web/interfaces.js");

/** Puts a task behind the zero-delay timers that the script sets, and ahead of all else. */
const AFTER_SCRIPT = 0.001;

let readyState = "";

/** @param {string} next */
function moveTo(next) {
  const { document } = require("./document.js");
  if (readyState !== next) {
    readyState = next;
    fire(document, new Event("readystatechange"));
  }
  return document;
}

/** @param {boolean} isModule A module runs once parsing is over, just before the event. */
function start(isModule) {
  readyState = isModule ? "interactive" : "loading";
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
