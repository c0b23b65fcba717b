// What a click does unless a listener cancels it: https://dom.spec.whatwg.org/#eventtarget-activation-behavior
const host = require("../host.js");
const { Event, fire } = require("../web/events.js");
const { state } = require("../web/interfaces.js");
const { closest, document, find, withAttribute, wrap } = require("./document.js");

/** @param {any} box A checkbox or radio button, which changes before the listeners run. @param {any} event */
function tick(box, event) {
  const wasChecked = box.checked;
  const checkedBefore = require("./controls.js")
    .groupOf(box)
    .filter((each) => each.checked);
  box.checked = box.type === "radio" || !wasChecked;
  return () => {
    if (event.defaultPrevented) {
      box.checked = false;
      for (const each of checkedBefore) each.checked = true;
    } else if (box.isConnected && box.checked !== wasChecked) {
      for (const type of ["input", "change"]) fire(box, new Event(type, { bubbles: true }));
    }
  };
}

/** @param {any} label @param {any} event */
function passOn(label, event) {
  const control = label.hasAttribute("for")
    ? wrap(find(document, withAttribute("id", label.htmlFor), 1)[0])
    : label.querySelector("button, input, select, textarea");
  if (!control || control.contains(event.target)) return;
  if (event.isTrusted) control.focus();
  require("./user.js").click(control, event.isTrusted);
}

/** @param {any} form */
function submit(form) {
  if (form.querySelector("[required], [pattern], [min], [max], [type=email], [type=url]")) {
    host.refuse("the validation of a form");
  }
  if (fire(form, new Event("submit", { bubbles: true, cancelable: true }))) {
    host.refuse("a form that is sent without `preventDefault`, and so leaves the page");
  }
}

/**
 * Begins the action of `control`, and returns the rest of it.
 * @param {any} control
 * @param {any} event
 */
module.exports = (control, event) => {
  const { tag } = state(control);
  const type = tag === "input" || tag === "button" ? control.type : tag;
  if (type === "checkbox" || type === "radio") return tick(control, event);
  return () => {
    if (event.defaultPrevented) return;
    const form = control.isConnected && closest(control, "form");
    if (type === "label") passOn(control, event);
    else if (type === "submit" && form) submit(form);
    else if (type === "summary" || (type === "reset" && form))
      host.refuse(`a click on a ${type} control`);
    else if (type === "a" && !(control.getAttribute("href") ?? "#").startsWith("#")) {
      host.refuse("a link that is followed without `preventDefault`, and so leaves the page");
    }
  };
};
