// https://html.spec.whatwg.org/multipage/webappapis.html#atob
const host = require("../host.js");

/** @type {(name: string, problem: string) => never} */
function fail(name, problem) {
  const { DOMException } = require("./dom-exception.js");
  const words = `Failed to execute '${name}' on 'Window': The string to be ${problem}.`;
  throw new DOMException(
    host.name === "node" ? "Invalid character" : words,
    "InvalidCharacterError",
  );
}

module.exports = {
  atob: (/** @type {unknown} */ text) =>
    host.fromBase64(`${text}`) ?? fail("atob", "decoded is not correctly encoded"),
  btoa: (/** @type {unknown} */ text) =>
    host.toBase64(`${text}`) ??
    fail("btoa", "encoded contains characters outside of the Latin1 range"),
};
