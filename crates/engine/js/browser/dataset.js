// An element's `data-` attributes, as the properties of one object.
const { state } = require("../web/interfaces.js");
const { change, hyphenated } = require("./attributes.js");

/** @param {any} element */
function datasetOf(element) {
  /** @type {(key: string | symbol) => string} */
  const nameOf = (key) => `data-${hyphenated(String(key))}`;
  // The target is a copy, which is brought up to date before each use.
  const refreshed = (/** @type {Record<string, string>} */ copy) => {
    for (const key of Object.keys(copy)) delete copy[key];
    for (const name of element.getAttributeNames()) {
      const key = name
        .slice(5)
        .replace(/-[a-z]/g, (/** @type {string} */ pair) => pair[1].toUpperCase());
      if (name.startsWith("data-")) copy[key] = element.getAttribute(name);
    }
    return copy;
  };
  return new Proxy(refreshed({}), {
    get: (copy, key) => Reflect.get(refreshed(copy), key),
    has: (copy, key) => key in refreshed(copy),
    ownKeys: (copy) => Object.keys(refreshed(copy)),
    set: (copy, key, value) => (change(element, nameOf(key), `${value}`), !!refreshed(copy)),
    deleteProperty: (copy, key) => (change(element, nameOf(key), null), !!refreshed(copy)),
  });
}

/** @type {import("../web/interfaces.js").Members} */
const members = {
  HTMLElement: {
    get dataset() {
      return (state(this).dataset ??= datasetOf(this));
    },
  },
};

module.exports = { members };
