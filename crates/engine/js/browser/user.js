// Clicks. The user's come in a task with an empty stack, so microtasks run between listeners.
const host = require("../host.js");
const { fire } = require("../web/events.js");
const { state } = require("../web/interfaces.js");
const { closest, dom, shared, wrap } = require("./document.js");
const { MouseEvent, PointerEvent } = require("./ui-events.js");

const FOCUSABLE = "button, input, select, textarea, a[href], summary, [tabindex]";

/** @param {string} type @param {number} detail */
function mouseEvent(type, detail) {
  const Kind = type.startsWith("mouse") ? MouseEvent : PointerEvent;
  return new Kind(type, { bubbles: true, cancelable: true, composed: true, detail });
}

/** @param {any} target @param {boolean} byUser */
function click(target, byUser) {
  const own = state(target);
  if (own.isClicking || closest(target, "button:disabled, input:disabled")) return;
  if (byUser) return void fire(target, mouseEvent("click", 1));
  own.isClicking = true;
  target.dispatchEvent(mouseEvent("click", 0));
  own.isClicking = false;
}

/** @param {string} selector */
function aimAt(selector) {
  const target = wrap(dom.select(0, selector, "descendants", 1)[0]);
  if (!target) require("./missing-element.js")(selector, true);
  return target;
}

function start() {
  for (const { at, click: selector } of host.given.user) {
    host.task({ source: "user", label: `click on ${selector}`, delay: at }, () => {
      const target = aimAt(selector);
      if (!target) return;
      if (shared.release) shared.release(target);
      else shared.focused = closest(target, FOCUSABLE);
      click(target, true);
    });
  }
}

module.exports = { FOCUSABLE, aimAt, click, mouseEvent, start };
