/**
 * Wraps the operand of an async `yield*`, in order to tell `runtime/hooks.rs` when the
 * inner iterator is closed. The wrapper passes everything on, and adds no tick.
 *
 * @param {any} iterable
 * @param {() => void} closing
 * @param {() => boolean} returnWasRejected
 */
module.exports = (iterable, closing, returnWasRejected) => {
  const isAsync = iterable?.[Symbol.asyncIterator] != null;
  const key = isAsync ? Symbol.asyncIterator : Symbol.iterator;
  if (typeof iterable?.[key] !== "function") return iterable;

  const inner = iterable[key]();
  // An iterator with no `throw` is closed in its stead, and Boa gets that right by itself.
  let cannotThrow = false;
  const iterator = {
    next: inner.next.bind(inner),
    get throw() {
      // Given `return(rejectedPromise)`, the language says `throw`, but V8 calls `next`.
      if (returnWasRejected()) return iterator.next;
      const method = inner.throw;
      cannotThrow = method == null;
      return method?.bind(inner);
    },
    get return() {
      const close = inner.return;
      if (cannotThrow) return close?.bind(inner);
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
