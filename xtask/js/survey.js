// Runs on a real runtime after `crates/engine/src/api/real/objects.js`, for `cargo xtask globals`.

/* global objects, membersOf */
/* exported survey */

/** The web interfaces that we model, besides those of the kinds of node. */
const INTERFACES = `EventTarget Event CustomEvent MessageEvent ErrorEvent PromiseRejectionEvent ProgressEvent
  UIEvent MouseEvent PointerEvent KeyboardEvent FocusEvent DOMException AbortController
  AbortSignal Headers Response MessageChannel MessagePort URL URLSearchParams XMLHttpRequest
  XMLHttpRequestEventTarget Node CharacterData Element HTMLElement NodeList HTMLCollection
  DOMTokenList MutationObserver MutationRecord Scheduler TaskController TaskSignal
  TaskPriorityChangeEvent`;

/** The elements that have an interface of their own. */
const TAGS = `a area audio base blockquote body br button canvas caption col colgroup data datalist del
  details dialog div dl embed fieldset form h1 h2 h3 h4 h5 h6 head hr html iframe img input
  ins label legend li link map menu meta meter object ol optgroup option output p picture
  pre progress q script select slot source span style table tbody td template textarea tfoot
  th thead time title tr track ul video`;

const line = (label, names) => [`${label}:`, ...names].join(" ") + "\n";

function globals() {
  const keys = membersOf(globalThis, [Object.prototype]);
  return keys.filter((key) => key !== "constructor" && !key.startsWith("@@")).join("\n") + "\n";
}

/** It runs no getter, since some throw or warn. */
function isMethod(object, name) {
  const own = object && Object.getOwnPropertyDescriptor(object, name);
  return own ? typeof own.value === "function" : !!object && isMethod(Object.getPrototypeOf(object), name);
}

/** Each line is `label: members`, with `()` after a method. */
function members() {
  const all = objects();
  const lines = Object.keys(all).sort();
  const marked = (object) => (name) => (isMethod(object, name) ? `${name}()` : name);
  const listOf = (object) => membersOf(object, Object.values(all)).map(marked(object));
  return lines.map((label) => line(label, listOf(all[label]))).join("");
}

/** Each line is `Name <tags>: members`. `portMembers` are those of a `MessagePort` in Node. */
function interfaces(portMembers) {
  const tags = new Map(INTERFACES.split(/\s+/).map((name) => [name, ""]));
  const elements = TAGS.split(/\s+/).map((tag) => document.createElement(tag));
  for (const node of [new Text(), new Comment(), new DocumentFragment(), new Document(), ...elements]) {
    const { name } = node.constructor;
    tags.set(name, `${tags.get(name) ?? " "}<${node.nodeName.toLowerCase()}>`);
  }
  const describe = ([name, nodes]) => {
    const { prototype } = globalThis[name];
    const own = Object.getOwnPropertyNames(prototype);
    // No element has `HTMLMediaElement` as its own interface, so its heirs list its members.
    if (prototype instanceof HTMLMediaElement) own.push(...Object.keys(HTMLMediaElement.prototype));
    if (name === "MessagePort") own.push(...portMembers);
    return line(name + nodes, [...new Set(own)].filter((key) => key !== "constructor").sort());
  };
  return [...tags].map(describe).join("");
}

function survey(portMembers) {
  const lists = { globals: globals(), members: members() };
  if (portMembers) return { ...lists, interfaces: interfaces(portMembers) };
  const port = membersOf(MessagePort.prototype, [EventTarget.prototype]);
  return { ...lists, port: port.filter((key) => !key.startsWith("@@")) };
}
