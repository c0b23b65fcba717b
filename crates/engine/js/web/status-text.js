// The words that HTTP/1.1 servers send with a status: https://www.rfc-editor.org/rfc/rfc9110#section-15
const host = require("../host.js");

/** @type {Record<number, string>} */
const WORDS = {
  200: "OK",
  201: "Created",
  202: "Accepted",
  204: "No Content",
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  408: "Request Timeout",
  409: "Conflict",
  429: "Too Many Requests",
  500: "Internal Server Error",
  502: "Bad Gateway",
  503: "Service Unavailable",
  504: "Gateway Timeout",
};

/** @param {number} status */
module.exports = (status) => WORDS[status] ?? host.refuse(`the \`statusText\` of status ${status}`);
