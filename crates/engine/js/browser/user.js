// Clicks. The user's come in a task with an empty stack, so microtasks run between listeners.
// https://w3c.github.io/uievents/#events-mouseevent-event-order
const host = require("../host.js");
const { fire } = require("../web/event-target.js");
const { state } = require("../web/interfaces.js");
const { closest, dom, shared, wrap } = require("./document.js");
const { MouseEvent, PointerEvent } = require("./ui-events.js");

/** The button goes down this many milliseconds before the click. */
const PRESS = 1;

const FOCUSABLE = "button, input, select, textarea, a[href], summary, [tabindex]";

let isPressing = false;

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
  if (!target) require("./missing-element.js")(selector, "the user clicks");
  return target;
}

function start() {
  for (const { at, click: selector } of host.given.user) {
    host.task({ source: "user", label: `click on ${selector}`, delay: at }, () => {
      const target = aimAt(selector);
      if (!target) return;
      if (isPressing) {
        fire(target, mouseEvent("pointerup", 0));
        if (!target.matches(":disabled")) fire(target, mouseEvent("mouseup", 1));
      } else {
        shared.focused = closest(target, FOCUSABLE);
      }
      click(target, true);
    });
  }
}

/** Adds the first half of each click still to come, now that something listens for it. */
function alsoPress() {
  if (isPressing) return;
  isPressing = true;
  for (const { at, click: selector } of host.given.user) {
    const delay = at - PRESS - host.now();
    if (delay < -PRESS) continue;
    host.task({ source: "user", label: `press on ${selector}`, delay }, () => {
      const target = aimAt(selector);
      if (!target) return;
      fire(target, mouseEvent("pointerdown", 0));
      if (target.matches(":disabled") || !fire(target, mouseEvent("mousedown", 1))) return;
      require("./controls.js").moveFocus(closest(target, FOCUSABLE));
    });
  }
}

module.exports = { FOCUSABLE, alsoPress, click, start };
