// Attributes, and the properties that reflect them.
const { dom, handleOf, mutated } = require("./document.js");

/** @param {any} element @param {unknown} anyCase @param {string | null} value */
function change(element, anyCase, value) {
  const name = `${anyCase}`.toLowerCase();
  const oldValue = dom.attribute(handleOf(element), name);
  if (oldValue === null && value === null) return;
  dom.setAttribute(handleOf(element), name, value);
  mutated({ type: "attributes", target: element, attributeName: name, oldValue });
  if (name.startsWith("on")) require("./inline-handlers.js")(element, name);
}

/**
 * Adds properties that stand for attributes.
 * @param {object} group
 * @param {Record<string, string>} texts The attribute of each property that holds text.
 * @param {string[]} flags
 * @returns {any}
 */
function reflect(group, texts, flags) {
  for (const key of [...Object.keys(texts), ...flags]) {
    const name = texts[key];
    Object.defineProperty(group, key, {
      configurable: true,
      get() {
        return name ? (this.getAttribute(name) ?? "") : this.hasAttribute(key);
      },
      set(value) {
        change(this, name ?? key, name ? `${value}` : value ? "" : null);
      },
    });
  }
  return group;
}

/** @type {(key: string) => string} */
const hyphenated = (key) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** @type {import("../web/interfaces.js").Members} */
const members = {
  Element: {
    getAttribute(name) {
      return dom.attribute(handleOf(this), `${name}`.toLowerCase());
    },
    hasAttribute(name) {
      return this.getAttribute(name) !== null;
    },
    getAttributeNames() {
      return dom.attributeNames(handleOf(this));
    },
    setAttribute(name, value) {
      change(this, name, `${value}`);
    },
    removeAttribute(name) {
      change(this, name, null);
    },
    toggleAttribute(name, force) {
      const wanted = !!(force ?? !this.hasAttribute(name));
      if (wanted !== this.hasAttribute(name)) change(this, name, wanted ? "" : null);
      return wanted;
    },
  },
  HTMLElement: {},
};
reflect(members.Element, { className: "class" }, []);
reflect(members.HTMLElement, { title: "title", lang: "lang" }, ["hidden"]);

module.exports = { change, hyphenated, members, reflect };
