// The global object as an event target: https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
const host = require("../host.js");
const { EventTarget } = require("../web/event-target.js");
const { setState } = require("../web/interfaces.js");

/** @param {any} target @param {string} type */
function onListen(target, type) {
  const isClicked = type === "click" && host.given.user.length > 0;
  if (!isClicked) require("./listening.js")(target, type);
}

setState(globalThis, { listeners: new Map(), onListen });

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

module.exports = { addEventListener, dispatchEvent, onListen, removeEventListener };
