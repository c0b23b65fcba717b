// https://webidl.spec.whatwg.org/#idl-DOMException
const { expose, setState } = require("./interfaces.js");

/** The old error codes count from 1 in this list. */
const CODES =
  `IndexSize - HierarchyRequest WrongDocument InvalidCharacter - NoModificationAllowed NotFound
  NotSupported InUseAttribute InvalidState Syntax InvalidModification Namespace InvalidAccess -
  TypeMismatch Security Network Abort URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone`
    .split(/\s+/)
    .map((name) => `${name}Error`);

class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super();
    setState(this, { message: `${message}`, name: `${name}`, code: CODES.indexOf(name) + 1 });
  }
}
expose(DOMException, "message", "name", "code");

module.exports = { DOMException };
