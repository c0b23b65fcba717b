// `localStorage` and `sessionStorage`, empty at the start of every run.
const host = require("../host.js");

function storage() {
  /** @type {Record<string, string>} */
  const items = {};
  /** @type {import("../web/interfaces.js").Members[string]} */
  const methods = {
    get length() {
      return Object.keys(items).length;
    },
    getItem: (key) => (Object.hasOwn(items, key) ? items[key] : null),
    setItem: (key, value) => void (items[key] = `${value}`),
    removeItem: (key) => void delete items[key],
    clear: () => Object.keys(items).forEach((key) => delete items[key]),
    key: () => host.refuse("`Storage.key`"),
  };
  return new Proxy(items, {
    get: (_, key) => Reflect.get(Object.hasOwn(methods, key) ? methods : items, key),
    set: (_, key, value) => Reflect.set(items, key, `${value}`),
  });
}

module.exports = { localStorage: storage(), sessionStorage: storage() };
