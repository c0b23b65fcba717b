// An element's `class` attribute, as a list of names.
const { expose, setState, state } = require("../web/interfaces.js");

class DOMTokenList {
  get length() {
    return [...this].length;
  }
  get value() {
    return state(this).element.className;
  }
  /** @param {string} name */
  contains(name) {
    return [...this].includes(`${name}`);
  }
  /** @param {string[]} names */
  add(...names) {
    setClasses(this, [...this, ...names]);
  }
  /** @param {string[]} names */
  remove(...names) {
    setClasses(
      this,
      [...this].filter((name) => !names.map(String).includes(name)),
    );
  }
  /** @param {string} name @param {unknown} [force] */
  toggle(name, force = !this.contains(name)) {
    if (!!force !== this.contains(name)) this[force ? "add" : "remove"](name);
    return !!force;
  }
  /** @param {string} old @param {string} name */
  replace(old, name) {
    const isThere = this.contains(old);
    if (isThere)
      setClasses(
        this,
        [...this].map((each) => (each === old ? name : each)),
      );
    return isThere;
  }
  /** @param {(name: string) => void} callback */
  forEach(callback) {
    [...this].forEach(callback);
  }
  toString() {
    return this.value;
  }
  /** @returns {Iterator<string>} */
  [Symbol.iterator]() {
    return new Set(this.value.match(/\S+/g)).values();
  }
}
expose(DOMTokenList);

/** @param {DOMTokenList} list @param {string[]} names */
function setClasses(list, names) {
  const { element } = state(list);
  if (names.some((name) => !/^\S+$/.test(name))) {
    require("../host.js").refuse("a class name that is empty or has a space in it");
  }
  if (names.length > 0 || element.hasAttribute("class"))
    element.className = [...new Set(names)].join(" ");
}

/** @type {import("../web/interfaces.js").Members} */
const members = {
  Element: {
    get classList() {
      return (state(this).classList ??= setState(new DOMTokenList(), { element: this }));
    },
  },
};

module.exports = { members };
