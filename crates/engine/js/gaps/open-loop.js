/**
 * Stands between a `for…of` in a generator and its iterator. When `return()` ends the
 * generator inside the loop, Boa does not close that iterator, so `close` does.
 * See `source/corrections/loops.rs`.
 *
 * @param {boolean} awaits Whether the loop is a `for await`.
 */
module.exports = (awaits) => {
  /** @type {any} The iterator, for as long as it may need closing. */
  let open;
  let isAsync = false;
  /** @type {Function | undefined} */
  let method;
  return {
    /** @param {any} iterable */
    over(iterable) {
      isAsync = awaits && iterable?.[Symbol.asyncIterator] != null;
      const key = isAsync ? Symbol.asyncIterator : Symbol.iterator;
      if (typeof iterable?.[key] !== "function") return iterable;
      const inner = (open = iterable[key]());
      const iterator = {
        next: inner.next.bind(inner),
        get return() {
          open = undefined;
          return inner.return?.bind(inner);
        },
      };
      return { [key]: () => iterator };
    },
    end() {
      open = undefined;
    },
    /** A `for await` over a plain iterator takes a tick to close it, even with no `return`. */
    mustClose() {
      method = open?.return?.bind(open);
      return !!method || (!!open && awaits && !isAsync);
    },
    close() {
      const result = method?.();
      return method && awaits && !isAsync ? Promise.resolve(result.value).then() : result;
    },
  };
};
