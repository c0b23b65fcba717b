// The page's nodes, and the members that nearly every program uses. `api/dom.rs` holds
// the tree. Other members are in the scripts of `EXTRAS`, which load on first use.
const host = require("../host.js");
const { EventTarget, page } = require("../web/event-target.js");
const { expose, state, suppliers } = require("../web/interfaces.js");
const { onListen } = require("./window.js");

const EXTRAS = [
  "text.js",
  "attributes.js",
  "class-list.js",
  "dataset.js",
  "tree.js",
  "lists.js",
  "controls.js",
  "style.js",
];

const dom = host.dom();

/** @type {any[]} The object of each node that the program has met. */
const nodes = [];

/** @type {Record<string, any>} */
const classes = { EventTarget };

/** @type {Record<string, string>} Any other interface extends `HTMLElement`. */
const PARENTS = {
  Node: "EventTarget",
  Document: "Node",
  DocumentFragment: "Node",
  CharacterData: "Node",
  Text: "CharacterData",
  Comment: "CharacterData",
  Element: "Node",
  HTMLElement: "Element",
};

let isWrapping = false;

/** @type {(name: string) => any} */
function classNamed(name) {
  if (classes[name]) return classes[name];
  /** @type {any} */
  const Class = class extends classNamed(PARENTS[name] ?? "HTMLElement") {
    constructor() {
      if (!isWrapping) host.refuse(`\`new ${new.target.name}\``);
      super();
    }
  };
  expose(Object.defineProperty(Class, "name", { value: name }));
  if (name === "Node") Object.assign(Class, { ELEMENT_NODE: 1, TEXT_NODE: 3, COMMENT_NODE: 8 });
  if (name === "Element") {
    // A browser's console shows an element as its HTML, but folds away any inner elements.
    Class.prototype[Symbol.for("nodejs.util.inspect.custom")] = function () {
      return this.firstElementChild
        ? this.outerHTML.replace(`>${this.innerHTML}</`, ">…</")
        : this.outerHTML;
    };
  }
  return (classes[name] = Class);
}

/** @type {(node: any) => number} */
const handleOf = (node) => state(node).handle;

/** @param {number | null | undefined} handle */
function wrap(handle) {
  if (handle == null) return null;
  if (nodes[handle]) return nodes[handle];
  const tag = dom.name(handle);
  isWrapping = true;
  const node = (nodes[handle] = new (classNamed(host.interfaceOf(tag)))());
  isWrapping = false;
  Object.assign(state(node), { handle, tag, onListen });
  for (const name of dom.attributeNames(handle)) {
    if (name.startsWith("on")) require("./inline-handlers.js")(node, name);
  }
  return node;
}

/**
 * The elements under `root` that match. Without a `page`, finding none means that the
 * program was written for a page that we cannot see.
 * @param {any} root
 * @param {string} selector
 * @param {number} [limit]
 */
function find(root, selector, limit) {
  const found = dom.select(handleOf(root), selector, "descendants", limit);
  if (found.length === 0 && host.given.page === null && handleOf(root) === 0) {
    require("./missing-element.js")(selector);
  }
  return found;
}

/** @type {(node: any, selector: string) => any} */
const closest = (node, selector) => wrap(dom.select(handleOf(node), selector, "path", 1)[0]);

/** @type {(name: string, value: unknown, test?: string) => string} */
const withAttribute = (name, value, test = "=") => `[${name}${test}${JSON.stringify(`${value}`)}]`;

/** @type {import("../web/interfaces.js").Members} */
const members = {
  "Document DocumentFragment Element": {
    querySelector(selector) {
      return wrap(find(this, `${selector}`, 1)[0]);
    },
  },
  "Document DocumentFragment": {
    getElementById(id) {
      return wrap(find(this, withAttribute("id", id), 1)[0]);
    },
  },
  Document: {
    get body() {
      return this.querySelector("body");
    },
  },
  HTMLElement: {
    click() {
      require("./user.js").click(this, false);
    },
  },
};

suppliers.push((name, key) => {
  for (const script of [null, ...EXTRAS]) {
    if (script && !host.scriptMentions(script, key)) continue;
    const groups = script ? require(`./${script}`).members : members;
    for (const names in groups) {
      const fits = names.split(" ").includes(name) || (names === "*" && name.startsWith("HTML"));
      if (fits && Object.hasOwn(groups[names], key)) {
        return Object.getOwnPropertyDescriptor(groups[names], key);
      }
    }
  }
});

page.pathOf = (target, event) => {
  const path = dom.path(handleOf(target)).map(wrap);
  return path.at(-1) === document && state(event).type !== "load" ? [...path, globalThis] : path;
};

page.activation = (target, event) => {
  const isClick = state(event).type === "click" && state(event).button === 0;
  const control = isClick && closest(target, "input, label, a, summary, form button");
  return control ? require("./activation.js")(control, event) : undefined;
};

const shared = {
  /** How many times the tree has changed. */
  changes: 0,
  /** @type {any} */
  focused: null,
  /** @type {((change: any) => void) | null} Tells the observers. */
  mutated: null,
  /** @type {((target: any) => void) | null} Lets go of the mouse button. */
  release: null,
};

/** @param {object} record */
function mutated(record) {
  shared.changes++;
  shared.mutated?.(record);
}

const document = wrap(0);

module.exports = {
  classNamed,
  closest,
  document,
  dom,
  find,
  handleOf,
  mutated,
  shared,
  withAttribute,
  wrap,
};
