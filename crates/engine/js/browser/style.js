// An element's `style`. Nothing is laid out, so it only holds what was written.
const host = require("../host.js");
const { state } = require("../web/interfaces.js");
const { hyphenated } = require("./attributes.js");

/** Values that a browser gives back as they were written: words, and plain measures. */
const KEPT_AS_WRITTEN =
  /^([a-z-]+|([a-zA-Z]+\()?-?(0|[1-9]\d{0,4})(\.\d?[1-9])?(px|%|r?em|v[wh]|m?s|deg)\)?|scale\(\d(\.\d?[1-9])?\))$/;
const TAKES_A_NUMBER = /^(--|opacity|z-index|order|font-weight|line-height|flex-(grow|shrink))/;

/** @param {any} element @returns {Map<string, string>} */
function declarationsOf(element) {
  const found = (element.getAttribute("style") ?? "").matchAll(/([\w-]+)\s*:\s*([^;]*[^;\s])/g);
  return new Map([...found].map(([, name, value]) => [name, value]));
}

/** @type {(declarations: Map<string, string>) => string} */
const asText = (declarations) =>
  [...declarations].map(([name, value]) => `${name}: ${value};`).join(" ");

/** @param {any} element @param {string} name */
function read(element, name) {
  const declarations = declarationsOf(element);
  const value = declarations.get(name) ?? "";
  const overlaps = [...declarations.keys()].some(
    (other) => other.startsWith(`${name}-`) || name.startsWith(`${other}-`),
  );
  const isNumber = TAKES_A_NUMBER.test(name) && `${Number(Number(value).toPrecision(6))}` === value;
  if (overlaps || (value && !isNumber && !KEPT_AS_WRITTEN.test(value))) {
    host.refuse(`a browser's own wording of \`style\`, for \`${name}\``);
  }
  return value;
}

/** @param {any} element @param {string} name @param {unknown} given */
function write(element, name, given) {
  const declarations = declarationsOf(element);
  let value = `${given ?? ""}`.trim();
  if (value && Number.isFinite(Number(value)) && !TAKES_A_NUMBER.test(name) && name !== "flex") {
    // A length without a unit is ignored, unless it is zero.
    if (Number(value) !== 0) return;
    value = "0px";
  }
  if (value === (declarations.get(name) ?? "")) return;
  if (value) declarations.set(name, value);
  else declarations.delete(name);
  element.setAttribute("style", asText(declarations));
}

/** @param {any} element */
function styleOf(element) {
  /** @type {import("../web/interfaces.js").Members[string]} */
  const style = {
    get cssText() {
      const declarations = declarationsOf(element);
      for (const name of declarations.keys()) read(element, name);
      return asText(declarations);
    },
    set cssText(text) {
      element.setAttribute("style", text);
    },
    get length() {
      return host.refuse("`style.length`");
    },
    getPropertyValue: (name) => read(element, name),
    setProperty: (name, value) => write(element, name, value),
    removeProperty: (name) => write(element, name, ""),
  };
  /** @type {(key: string | symbol) => key is string} */
  const isProperty = (key) => typeof key === "string" && !(key in style);
  return new Proxy(style, {
    get: (_, key) => (isProperty(key) ? read(element, hyphenated(key)) : style[key]),
    set: (_, key, value) =>
      isProperty(key)
        ? (write(element, hyphenated(key), value), true)
        : Reflect.set(style, key, value),
  });
}

/** @type {import("../web/interfaces.js").Members} */
const members = {
  HTMLElement: {
    get style() {
      return (state(this).style ??= styleOf(this));
    },
    set style(text) {
      this.setAttribute("style", text);
    },
  },
};

module.exports = { members };
