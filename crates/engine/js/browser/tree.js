// Walking the tree, and moving nodes about: https://dom.spec.whatwg.org/#mutation-algorithms
const { state } = require("../web/interfaces.js");
const { classNamed, document, dom, handleOf, wrap } = require("./document.js");
const { replaceAll, splice } = require("./text.js");

/** @type {Record<string, number>} */
const NODE_TYPES = { "#text": 3, "#comment": 8, "#document": 9, "#document-fragment": 11 };

/** @typedef {"parent" | "first" | "last" | "next" | "previous"} Relation */

/** @type {(node: any, which: Relation) => any} */
const relative = (node, which) => wrap(dom.relative(handleOf(node), which));

/** @type {(node: any, onwards: Relation) => any} */
function firstElement(node, onwards) {
  while (node && node.nodeType !== 1) node = relative(node, onwards);
  return node;
}

/** @type {(value: unknown) => boolean} */
const isNode = (value) => value instanceof classNamed("Node");

/** @type {(method: string, name: string, problem: string) => never} */
function fail(method, name, problem) {
  const message = `Failed to execute '${method}' on 'Node': ${problem}.`;
  if (name === "TypeError") throw new TypeError(message);
  throw new (require("../web/dom-exception.js").DOMException)(message, name);
}

/** @param {string} method @param {unknown} node */
function requireNode(method, node) {
  if (!isNode(node)) fail(method, "TypeError", "parameter 1 is not of type 'Node'");
}

/**
 * Takes nodes, or texts, from where they are in order to put them under `parent`.
 * @param {string} method
 * @param {any} parent
 * @param {any[]} items
 */
function gather(method, parent, items) {
  const handles = items.flatMap((item) => {
    if (!isNode(item)) return [dom.create("#text", `${item}`)];
    if (item.contains(parent)) {
      fail(method, "HierarchyRequestError", "The new child element contains the parent");
    }
    const isFragment = item.nodeType === 11;
    const taken = isFragment ? dom.children(handleOf(item)) : [handleOf(item)];
    if (isFragment) replaceAll(item, []);
    else remove(item);
    return taken;
  });
  return handles.filter(
    (handle, index) => items.length === 1 || handles.lastIndexOf(handle) === index,
  );
}

/** @param {any} node */
function remove(node) {
  const { parentNode } = node;
  if (parentNode) splice(parentNode, [handleOf(node)], [], dom.relative(handleOf(node), "next"));
}

/**
 * @param {string} method
 * @param {any} parent
 * @param {any[]} items
 * @param {any} before
 * @param {any} [replaced]
 */
function insert(method, parent, items, before, replaced) {
  if (!parent) return;
  while (before && items.includes(before)) before = before.nextSibling;
  const added = gather(method, parent, items);
  const removed = replaced?.parentNode === parent ? [handleOf(replaced)] : [];
  splice(parent, removed, added, before ? handleOf(before) : null);
}

/** @type {(node: any, position: string) => [any, any]} */
function placeBeside(node, position) {
  const where = `${position}`.toLowerCase();
  if (where === "beforebegin") return [node.parentNode, node];
  if (where === "afterend") return [node.parentNode, node.nextSibling];
  if (where === "afterbegin") return [node, node.firstChild];
  if (where === "beforeend") return [node, null];
  return require("../host.js").refuse(`the position \`${position}\``);
}

/** @type {(handle: number, deep: boolean) => number} */
function copy(handle, deep) {
  const made = dom.create(dom.name(handle), dom.text(handle));
  for (const name of dom.attributeNames(handle))
    dom.setAttribute(made, name, dom.attribute(handle, name));
  for (const child of deep ? dom.children(handle) : []) dom.insert(copy(child, true), made, null);
  return made;
}

/** @type {(getters: Record<string, (node: any) => unknown>, group: any) => void} */
function addGetters(getters, group) {
  for (const [key, read] of Object.entries(getters)) {
    Object.defineProperty(group, key, {
      configurable: true,
      get() {
        return read(this);
      },
    });
  }
}

/** @type {import("../web/interfaces.js").Members} */
const members = {
  Node: {
    contains(other) {
      return other != null && dom.path(handleOf(other)).includes(handleOf(this));
    },
    hasChildNodes() {
      return this.firstChild !== null;
    },
    appendChild(node) {
      requireNode("appendChild", node);
      insert("appendChild", this, [node], null);
      return node;
    },
    insertBefore(node, before) {
      requireNode("insertBefore", node);
      if (before && before.parentNode !== this) {
        const which = "The node before which the new node is to be inserted";
        fail("insertBefore", "NotFoundError", `${which} is not a child of this node`);
      }
      insert("insertBefore", this, [node], before);
      return node;
    },
    removeChild(node) {
      requireNode("removeChild", node);
      if (node.parentNode !== this) {
        fail("removeChild", "NotFoundError", "The node to be removed is not a child of this node");
      }
      remove(node);
      return node;
    },
    replaceChild(node, old) {
      requireNode("replaceChild", node);
      if (old.parentNode !== this) {
        fail(
          "replaceChild",
          "NotFoundError",
          "The node to be replaced is not a child of this node",
        );
      }
      old.replaceWith(node);
      return old;
    },
    cloneNode(deep) {
      return wrap(copy(handleOf(this), deep));
    },
  },
  "Document DocumentFragment Element": {
    append(...items) {
      insert("append", this, items, null);
    },
    prepend(...items) {
      insert("prepend", this, items, this.firstChild);
    },
    replaceChildren(...items) {
      replaceAll(this, gather("replaceChildren", this, items));
    },
  },
  "CharacterData Element": {
    before(...items) {
      insert("before", this.parentNode, items, this);
    },
    after(...items) {
      insert("after", this.parentNode, items, this.nextSibling);
    },
    replaceWith(...items) {
      insert("replaceWith", this.parentNode, items, this.nextSibling, this);
    },
    remove() {
      remove(this);
    },
  },
  Element: {
    insertAdjacentElement(position, element) {
      const [parent, before] = placeBeside(this, position);
      insert("insertAdjacentElement", parent, [element], before);
      return element;
    },
    insertAdjacentText(position, text) {
      this.insertAdjacentElement(position, `${text}`);
    },
    insertAdjacentHTML(position, html) {
      const [parent, before] = placeBeside(this, position);
      splice(parent, [], dom.parse(state(parent).tag, `${html}`), before && handleOf(before));
    },
  },
  Document: {},
};
addGetters(
  {
    nodeType: (node) => NODE_TYPES[state(node).tag] ?? 1,
    parentNode: (node) => relative(node, "parent"),
    parentElement: (node) => firstElement(node.parentNode, "parent"),
    firstChild: (node) => relative(node, "first"),
    lastChild: (node) => relative(node, "last"),
    nextSibling: (node) => relative(node, "next"),
    previousSibling: (node) => relative(node, "previous"),
    isConnected: (node) => document.contains(node),
    ownerDocument: (node) => (node === document ? null : document),
  },
  members.Node,
);
addGetters(
  {
    firstElementChild: (node) => firstElement(node.firstChild, "next"),
    lastElementChild: (node) => firstElement(node.lastChild, "previous"),
    childElementCount: (node) => node.children.length,
  },
  members["Document DocumentFragment Element"],
);
addGetters(
  {
    nextElementSibling: (node) => firstElement(node.nextSibling, "next"),
    previousElementSibling: (node) => firstElement(node.previousSibling, "previous"),
  },
  members["CharacterData Element"],
);
addGetters(
  {
    documentElement: (node) => node.firstElementChild,
    head: (node) => node.querySelector("head"),
    defaultView: () => globalThis,
    hidden: () => false,
    visibilityState: () => "visible",
  },
  members.Document,
);

module.exports = { members };
