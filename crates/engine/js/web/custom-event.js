// https://dom.spec.whatwg.org/#interface-customevent
const { eventKind } = require("./events.js");

module.exports = { CustomEvent: eventKind("CustomEvent", { detail: null }) };
