// https://w3c.github.io/uievents/. Where the pointer is on the screen is not modelled.
const { eventKind } = require("../web/event-target.js");

const KEYS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };

const UIEvent = eventKind("UIEvent", { detail: 0 });
const MouseEvent = eventKind("MouseEvent", { button: 0, relatedTarget: null, ...KEYS }, UIEvent);

module.exports = {
  UIEvent,
  MouseEvent,
  PointerEvent: eventKind("PointerEvent", {}, MouseEvent),
  FocusEvent: eventKind("FocusEvent", { relatedTarget: null }, UIEvent),
  KeyboardEvent: eventKind("KeyboardEvent", { key: "", code: "", ...KEYS }, UIEvent),
};
