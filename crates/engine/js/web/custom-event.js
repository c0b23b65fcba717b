// https://dom.spec.whatwg.org/#interface-customevent
const { eventKind } = require("./event-target.js");

module.exports = { CustomEvent: eventKind("CustomEvent", { detail: null }) };
