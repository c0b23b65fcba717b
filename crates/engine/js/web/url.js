// https://url.spec.whatwg.org/, for plain http and https addresses. Others are refused.
const host = require("../host.js");
const { expose, setState, state } = require("./interfaces.js");

/** @type {(text: string) => string} */
const encode = (text) =>
  encodeURIComponent(text)
    .replace(/[!'()~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%20", "+");

/** @param {string} text */
function decode(text) {
  try {
    return text.replaceAll("+", " ").replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  } catch {
    return host.refuse("a query that is not UTF-8");
  }
}

/** @type {(query: string) => string[][]} */
const parseQuery = (query) =>
  query
    .replace(/^\?/, "")
    .split("&")
    .filter(Boolean)
    .map((field) => field.split("="))
    .map(([name, ...rest]) => [decode(name), decode(rest.join("="))]);

const Pairs = require("./pairs.js")(String, (pairs) => pairs);
expose(Pairs);

class URLSearchParams extends Pairs {
  /** @param {unknown} [init] */
  constructor(init) {
    super(typeof init === "string" ? parseQuery(init) : init);
  }
  get size() {
    return state(this).pairs.length;
  }
  /** @param {unknown} name */
  getAll(name) {
    return [...this].filter((pair) => pair[0] === `${name}`).map((pair) => pair[1]);
  }
  toString() {
    return [...this].map((pair) => pair.map(encode).join("=")).join("&");
  }
}
expose(URLSearchParams);

/** An address that needs no escaping, and no tidying of its host or path. */
const PLAIN =
  /^(https?:)\/\/((?:[a-z\d-]+\.)*[a-z][a-z\d-]*|127\.0\.0\.1)(?::([1-9]\d{0,3}))?((?:\/(?!\.)[\w.~%@:,+-]*)*)(\?[\w.~%@:,+=&/[\]-]+)?(#[\w.~%/=&-]+)?$/;

class URL {
  /** @param {unknown} address @param {unknown} [base] */
  constructor(address, base) {
    let text = `${address}`;
    if (!text.includes(":") && base === undefined) {
      const place = host.name === "node" ? "" : "Failed to construct 'URL': ";
      const error = new TypeError(`${place}Invalid URL`);
      throw place ? error : Object.assign(error, { code: "ERR_INVALID_URL" });
    }
    if (/^\/?\w[^:]*$/.test(text)) {
      const { origin, pathname } = state(new URL(base));
      text = origin + (text[0] === "/" ? "" : pathname.replace(/[^/]*$/, "")) + text;
    }
    const [, protocol, hostname, digits = "", path, query = "", hash = ""] =
      PLAIN.exec(text) ?? host.refuse(`the address ${text} in a \`URL\``);
    const port = digits === (protocol === "http:" ? "80" : "443") ? "" : digits;
    const site = port ? `${hostname}:${port}` : hostname;
    const searchParams = new URLSearchParams(query);
    const parts = { protocol, hostname, port, host: site, pathname: path || "/", hash, query };
    setState(this, { ...parts, origin: `${protocol}//${site}`, searchParams });
  }
  get search() {
    const { query, searchParams } = state(this);
    const untouched = `${new URLSearchParams(query)}` === `${searchParams}`;
    return untouched ? query : `?${searchParams}`.replace(/^\?$/, "");
  }
  set search(query) {
    state(this).query = query && new URL(`http://a/?${`${query}`.replace(/^\?/, "")}`).search;
    state(state(this).searchParams).pairs = parseQuery(state(this).query);
  }
  get href() {
    return state(this).origin + state(this).pathname + this.search + state(this).hash;
  }
  set href(_) {
    host.refuse("a change to `URL.href`");
  }
  toString() {
    return this.href;
  }
  toJSON() {
    return this.href;
  }
}
expose(URL, "origin", "searchParams");
for (const part of ["protocol", "hostname", "port", "host", "pathname", "hash"]) {
  Object.defineProperty(URL.prototype, part, {
    get() {
      return state(this)[part];
    },
    set() {
      host.refuse(`a change to \`URL.${part}\``);
    },
  });
}
for (const name of ["canParse", "parse", "createObjectURL", "revokeObjectURL"]) {
  Object.defineProperty(URL, name, { get: () => host.refuse(`\`URL.${name}\``) });
}

module.exports = { URL, URLSearchParams };
