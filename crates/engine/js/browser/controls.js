// Form controls and focus: https://html.spec.whatwg.org/multipage/forms.html
const host = require("../host.js");
const { fire } = require("../web/events.js");
const { state } = require("../web/interfaces.js");
const { reflect } = require("./attributes.js");
const { closest, document, dom, shared, withAttribute, wrap } = require("./document.js");

const focused = () => (shared.focused?.isConnected ? shared.focused : null);

/** @param {any} next */
function moveFocus(next) {
  const previous = focused();
  if (previous === next) return;
  const { FocusEvent } = require("./keyboard-events.js");
  /** @type {(target: any, types: string[], relatedTarget: any) => void} */
  const announce = (target, types, relatedTarget) => {
    for (const type of target ? types : []) {
      fire(target, new FocusEvent(type, { bubbles: type !== types[0], relatedTarget }));
    }
  };
  shared.focused = null;
  announce(previous, ["blur", "focusout"], next);
  // A listener may have put the focus somewhere else.
  if (shared.focused) return;
  shared.focused = next;
  announce(next, ["focus", "focusin"], previous);
}

/**
 * The inputs of which only one can be checked, or else this one alone.
 * @param {any} input
 */
function groupOf(input) {
  if (input.type !== "radio" || !input.name) return [input];
  const named = dom.select(
    0,
    `input[type=radio]${withAttribute("name", input.name)}`,
    "descendants",
  );
  return [input, ...named.map(wrap).filter((other) => other.form === input.form)];
}

/** @param {any} select */
function selectedOption(select) {
  const options = [...select.querySelectorAll("option")];
  const { chosen } = state(select);
  if (chosen !== undefined) return options.find((option) => option.value === chosen);
  return options.findLast((option) => option.hasAttribute("selected")) ?? options[0];
}

/** @param {any} control */
function valueOf(control) {
  const { tag, value } = state(control);
  if (tag === "select") return selectedOption(control)?.value ?? "";
  if (tag === "textarea") return value ?? control.textContent;
  if (tag === "option") return control.getAttribute("value") ?? control.textContent.trim();
  const given = value ?? control.getAttribute("value");
  if (/^(checkbox|radio)$/.test(control.type)) return given ?? "on";
  if (control.type === "number") return /^-?\d*\.?\d+(e[-+]?\d+)?$/i.test(given) ? given : "";
  if (/^(range|color|date|time|month|week|file)/.test(control.type)) {
    host.refuse(`the \`value\` of an input of type ${control.type}`);
  }
  return given ?? "";
}

/** @type {import("../web/interfaces.js").Members} */
const members = {
  "HTMLInputElement HTMLButtonElement HTMLTextAreaElement HTMLSelectElement HTMLOptionElement": {
    get value() {
      return valueOf(this);
    },
    set value(value) {
      const { tag } = state(this);
      const isTyped =
        tag === "textarea" ||
        (tag === "input" && !/^(checkbox|radio|submit|button|reset|hidden)$/.test(this.type));
      if (tag === "select") state(this).chosen = `${value}`;
      else if (isTyped) state(this).value = value === null ? "" : `${value}`;
      else this.setAttribute("value", value);
    },
    get form() {
      return closest(this, "form");
    },
  },
  "HTMLInputElement HTMLButtonElement": {
    get type() {
      return (
        this.getAttribute("type")?.toLowerCase() ??
        (state(this).tag === "input" ? "text" : "submit")
      );
    },
    set type(type) {
      this.setAttribute("type", type);
    },
    get checked() {
      return state(this).checked ?? this.hasAttribute("checked");
    },
    set checked(checked) {
      if (checked) for (const other of groupOf(this)) state(other).checked = false;
      state(this).checked = !!checked;
    },
  },
  HTMLElement: {
    focus() {
      const canFocus = this.matches(require("./user.js").FOCUSABLE) && !this.matches(":disabled");
      if (canFocus && this.isConnected) moveFocus(this);
    },
    blur() {
      if (focused() === this) moveFocus(null);
    },
  },
  Document: {
    get activeElement() {
      return focused() ?? document.body;
    },
    get title() {
      const [element] = dom.select(0, "title", "descendants", 1);
      const text = element === undefined ? "" : dom.text(element);
      return state(this).title ?? text.replace(/\s+/g, " ").trim();
    },
    set title(title) {
      state(this).title = `${title}`;
    },
  },
  HTMLLabelElement: reflect({}, { htmlFor: "for" }, []),
  "*": reflect({}, { name: "name", placeholder: "placeholder", alt: "alt" }, [
    "disabled",
    "required",
    "readOnly",
  ]),
  "HTMLAnchorElement HTMLImageElement": {},
};

// An address reads back as a whole URL, which depends on where the page is.
for (const name of ["href", "src"]) {
  Object.defineProperty(members["HTMLAnchorElement HTMLImageElement"], name, {
    get() {
      const address = this.getAttribute(name);
      if (address && !address.includes("://"))
        host.refuse(`the page's own address, in \`${name}\``);
      return address ? new (require("../web/url.js").URL)(address).toString() : "";
    },
    set(address) {
      this.setAttribute(name, address);
    },
  });
}

module.exports = { groupOf, members, moveFocus };
