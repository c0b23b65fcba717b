// The events of the keyboard and its focus: https://w3c.github.io/uievents/
const { eventKind } = require("../web/events.js");
const { KEYS, UIEvent } = require("./ui-events.js");

module.exports = {
  FocusEvent: eventKind("FocusEvent", { relatedTarget: null }, UIEvent),
  KeyboardEvent: eventKind("KeyboardEvent", { key: "", code: "", ...KEYS }, UIEvent),
};
