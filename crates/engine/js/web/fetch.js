// https://fetch.spec.whatwg.org/#fetch-method, answered from the program's `network`.
// What few programs need is in `response.js`, and Node's own ticks are in `node-fetch.js`.
const host = require("../host.js");
const { expose, setState, state, suppliers } = require("./interfaces.js");

const inNode = host.name === "node" && require("./node-fetch.js");

/** In Chromium a body comes just behind the zero-delay timers of the task that asks for it. */
const BODY_DELAY = host.name === "browser" ? 0.001 : 0;

/**
 * @param {Response} response
 * @param {string} method
 * @param {(text: string) => unknown} convert
 */
function readBody(response, method, convert) {
  const { promise, resolve, reject } = host.promise();
  const source = state(response);
  const { text, url, signal, lane = host.lane() } = source;
  const finish = () => {
    try {
      if (!signal?.aborted) resolve(convert(text ?? ""));
    } catch (error) {
      reject(error);
    }
  };
  if (source.bodyUsed) {
    reject(require("./web-errors.js").bodyIsUsed(method));
  } else if (text === null) {
    finish();
  } else if (!signal || !require("./abort.js").follow(signal, reject)) {
    const label = `body of ${url || "a Response"}`;
    if (inNode) inNode.afterBody(!!url, finish);
    else host.task({ source: "network", label, lane, delay: BODY_DELAY }, finish);
  }
  source.bodyUsed = text !== null;
  return promise;
}

class Response {
  /** @param {unknown} [body] @param {any} [init] */
  constructor(body = null, init) {
    if (Object(body) === body) host.refuse("a `Response` whose body is not text");
    const status = init?.status ?? 200;
    const text = body === null ? null : `${body}`;
    setState(this, { text, init, status, ok: status >= 200 && status < 300, bodyUsed: false });
  }
  text() {
    return readBody(this, "text", String);
  }
  json() {
    return readBody(this, "json", JSON.parse);
  }
}
expose(Response, "status", "ok", "bodyUsed");
suppliers.push((name, key) => name === "Response" && require("./response.js").member(key));

/** @param {unknown} resource @param {any} [init] */
function fetch(resource, init) {
  const { promise, resolve, reject } = host.promise();
  const url = `${resource}`;
  const method = `${init?.method ?? "GET"}`.toUpperCase();
  const signal = init?.signal;
  let task = 0;
  const giveUp = (/** @type {unknown} */ reason) => {
    host.cancel(task);
    reject(reason);
  };
  if (init?.body != null && (method === "GET" || method === "HEAD")) {
    require("./web-errors.js").rejectBody(reject);
  } else if (!signal || !require("./abort.js").follow(signal, giveUp)) {
    const { after: delay, body, status, fail } = host.route(url);
    const lane = host.lane();
    task = host.task({ source: "network", label: `response from ${url}`, delay, lane }, () => {
      if (fail) return reject(new TypeError(inNode ? "fetch failed" : "Failed to fetch"));
      const hasBody = method !== "HEAD" && ![204, 205, 304].includes(status);
      const response = new Response(hasBody ? body : null, { status });
      Object.assign(state(response), { url, signal, lane });
      resolve(response);
    });
  }
  return promise;
}

module.exports = { Response, fetch };
