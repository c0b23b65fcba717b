// The first listener that an event reaches calls all those on its path, oldest first.

/** @type {{ owner: unknown, type: string, listener: Function }[]} */
const added = [];
const heard = new WeakSet();

const callAll = (/** @type {any} */ event) => {
  if (heard.has(event)) return;
  heard.add(event);
  const path = event.bubbles ? event.composedPath() : [event.target];
  for (const { owner, type, listener } of [...added]) {
    const hears = type === event.type && path.includes(owner) && !event.cancelBubble;
    if (!hears) continue;
    $$rule.host().call(listener, owner, [event]);
    // As ever, microtasks run between the listeners of a real event.
    if (event.isTrusted) $$rule.checkpoint();
  }
};

$$rule.listingListeners = (owner) => ({
  /** @type {(type: string, listener: Function, options: unknown) => void} */
  addEventListener(type, listener, options) {
    added.push({ owner, type, listener });
    owner.addEventListener(type, callAll, options);
  },
});
