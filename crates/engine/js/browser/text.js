// Changing the tree, and the members that deal in text and HTML.
const host = require("../host.js");
const { state } = require("../web/interfaces.js");
const { closest, dom, handleOf, mutated, wrap } = require("./document.js");

/**
 * Replaces some children of `parent`, as one change. `added` have no parent yet.
 * @param {any} parent
 * @param {number[]} removed Neighbours, which end just ahead of `before`.
 * @param {number[]} added
 * @param {number | null} before
 */
function splice(parent, removed, added, before) {
  if (removed.length + added.length === 0) return;
  const handle = handleOf(parent);
  for (const node of removed) dom.detach(node);
  const previous =
    before === null ? dom.relative(handle, "last") : dom.relative(before, "previous");
  for (const node of added) dom.insert(node, handle, before);
  mutated({ type: "childList", target: parent, removed, added, previous, next: before });
}

/** @type {(parent: any, added: number[]) => void} */
const replaceAll = (parent, added) => splice(parent, dom.children(handleOf(parent)), added, null);

/** @type {(value: unknown) => string} */
const asText = (value) => (value === null ? "" : `${value}`);

/** @type {(node: any) => boolean} */
const holdsData = (node) => state(node).tag === "#text" || state(node).tag === "#comment";

/** @param {any} node @param {unknown} value */
function setData(node, value) {
  const oldValue = dom.text(handleOf(node));
  dom.setText(handleOf(node), asText(value));
  mutated({ type: "characterData", target: node, oldValue });
}

/** @type {import("../web/interfaces.js").Members} */
const members = {
  Node: {
    get textContent() {
      return handleOf(this) === 0 ? null : dom.text(handleOf(this));
    },
    set textContent(value) {
      const text = asText(value ?? null);
      if (holdsData(this)) setData(this, text);
      else if (handleOf(this) !== 0) replaceAll(this, text ? [dom.create("#text", text)] : []);
    },
    get nodeValue() {
      return holdsData(this) ? this.data : null;
    },
    set nodeValue(value) {
      if (holdsData(this)) setData(this, value);
    },
    get nodeName() {
      const { tag } = state(this);
      return tag[0] === "#" ? tag : tag.toUpperCase();
    },
  },
  CharacterData: {
    get data() {
      return this.textContent;
    },
    set data(value) {
      setData(this, value);
    },
    get length() {
      return this.data.length;
    },
    appendData(text) {
      this.data += text;
    },
  },
  Element: {
    get tagName() {
      return this.nodeName;
    },
    get id() {
      return dom.attribute(handleOf(this), "id") ?? "";
    },
    set id(value) {
      this.setAttribute("id", value);
    },
    get innerHTML() {
      return dom.html(handleOf(this), false);
    },
    set innerHTML(html) {
      replaceAll(this, dom.parse(state(this).tag, asText(html)));
    },
    get outerHTML() {
      return dom.html(handleOf(this), true);
    },
    set outerHTML(html) {
      const { parentNode } = this;
      const added = dom.parse(state(parentNode).tag, asText(html));
      splice(parentNode, [handleOf(this)], added, dom.relative(handleOf(this), "next"));
    },
    matches(selector) {
      return closest(this, `${selector}`) === this;
    },
    closest(selector) {
      return closest(this, `${selector}`);
    },
  },
  HTMLElement: {
    get innerText() {
      const text = this.textContent;
      if (!this.isConnected) return text;
      if (
        this.querySelector(":not(a, b, i, em, strong, span), [hidden], [style]") ||
        this.closest("pre")
      ) {
        host.refuse("`innerText` where it depends on layout");
      }
      return text.replace(/[ \t\n]+/g, " ").replace(/^ | $/g, "");
    },
    set innerText(value) {
      const lines = asText(value)
        .split("\n")
        .flatMap((line) => [
          ["br", ""],
          ["#text", line],
        ]);
      const parts = lines.slice(1).filter(([name, text]) => name === "br" || text);
      replaceAll(
        this,
        parts.map(([name, text]) => dom.create(name, text)),
      );
    },
  },
  Document: {
    createElement(name) {
      const tag = `${name}`.toLowerCase();
      if (!/^[a-z][\w-]*$/.test(tag)) host.refuse(`an element named \`${name}\``);
      return wrap(dom.create(tag));
    },
    createTextNode: (text) => wrap(dom.create("#text", `${text}`)),
    createComment: (text) => wrap(dom.create("#comment", `${text}`)),
    createDocumentFragment: () => wrap(dom.create("#document-fragment")),
    get readyState() {
      return require("./page-load.js").requireStarted("`document.readyState`");
    },
  },
};

module.exports = { members, replaceAll, splice };
