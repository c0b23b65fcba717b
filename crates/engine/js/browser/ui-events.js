// https://w3c.github.io/uievents/. Where the pointer is on the screen is not modelled.
const { eventKind } = require("../web/events.js");

const KEYS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };

const UIEvent = eventKind("UIEvent", { detail: 0 });
const MouseEvent = eventKind("MouseEvent", { button: 0, relatedTarget: null, ...KEYS }, UIEvent);
const PointerEvent = eventKind("PointerEvent", {}, MouseEvent);

module.exports = { KEYS, MouseEvent, PointerEvent, UIEvent };
