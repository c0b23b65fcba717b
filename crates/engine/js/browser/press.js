// The events that lead up to a user's click, for programs that listen for them.
// https://w3c.github.io/uievents/#events-mouseevent-event-order
const host = require("../host.js");
const { fire } = require("../web/events.js");
const { closest, shared } = require("./document.js");
const { FOCUSABLE, aimAt, mouseEvent } = require("./user.js");

/** The button goes down this many milliseconds before the click. */
const PRESS = 1;

/** @param {any} target */
function press(target) {
  if (!target) return;
  fire(target, mouseEvent("pointerdown", 0));
  if (target.matches(":disabled") || !fire(target, mouseEvent("mousedown", 1))) return;
  require("./controls.js").moveFocus(closest(target, FOCUSABLE));
}

shared.release = (target) => {
  fire(target, mouseEvent("pointerup", 0));
  if (!target.matches(":disabled")) fire(target, mouseEvent("mouseup", 1));
};

for (const { at, click: selector } of host.given.user) {
  const request = { label: `press on ${selector}`, delay: at - PRESS - host.now() };
  if (at >= host.now()) host.task({ source: "user", ...request }, () => press(aimAt(selector)));
}
