/**
 * Wraps the operand of an async `yield*`, in order to tell `runtime/hooks.rs` when the
 * inner iterator is closed. The wrapper passes everything on, and adds no tick.
 *
 * @param {any} iterable
 * @param {() => void} closing
 */
module.exports = (iterable, closing) => {
  const isAsync = iterable?.[Symbol.asyncIterator] != null;
  const key = isAsync ? Symbol.asyncIterator : Symbol.iterator;
  if (typeof iterable?.[key] !== "function") return iterable;

  const inner = iterable[key]();
  const iterator = {
    next: inner.next.bind(inner),
    get throw() {
      return inner.throw?.bind(inner);
    },
    get return() {
      const close = inner.return;
      if (close == null) {
        // The language closes a plain iterator on its behalf.
        if (!isAsync) closing();
        return undefined;
      }
      return (/** @type {unknown[]} */ ...values) => {
        const result = close.apply(inner, values);
        closing();
        return result;
      };
    },
  };
  return { [key]: () => iterator };
};
