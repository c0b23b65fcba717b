// https://fetch.spec.whatwg.org/#fetch-method, answered from the program's `network`.
const host = require("../host.js");
const { expose, setState, state } = require("./interfaces.js");

const inNode = host.name === "node";
const { process } = /** @type {any} */ (globalThis);

/**
 * Node's `fetch` is JavaScript, and spends ticks that a browser's does not.
 * @param {number} ticks
 * @param {() => void} step
 */
function afterNodeTicks(ticks, step) {
  if (inNode && ticks > 0) host.microtask("a step of fetch", () => afterNodeTicks(ticks - 1, step));
  else step();
}

/**
 * Rejects a promise if `signal` is aborted, and says whether it already is.
 * @param {any} signal
 * @param {(reason: unknown) => void} reject
 */
function follow(signal, reject) {
  const fail = () => afterNodeTicks(1, () => reject(signal.reason));
  if (signal?.aborted) fail();
  else if (inNode) signal?.addEventListener("abort", fail);
  else if (signal) state(signal).after.push(fail);
  return signal?.aborted;
}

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
    const words = `Failed to execute '${method}' on 'Response': body stream already read`;
    reject(new TypeError(inNode ? "Body is unusable: Body has already been read" : words));
  } else if (text === null) {
    finish();
  } else if (!follow(signal, reject)) {
    if (!inNode) host.task({ source: "network", label: `body of ${url || "a Response"}`, lane }, finish);
    else if (url) afterNodeTicks(1, () => process.nextTick(afterNodeTicks, 2, finish));
    else afterNodeTicks(2, finish);
  }
  source.bodyUsed = text !== null;
  return promise;
}

class Response {
  /** @param {unknown} [body] @param {any} [init] */
  constructor(body = null, init) {
    if (Object(body) === body) host.refuse("a `Response` whose body is not text");
    const status = init?.status ?? 200;
    setState(this, {
      text: body === null ? null : `${body}`,
      status,
      ok: status >= 200 && status < 300,
      statusText: init?.statusText ?? "",
      url: "",
      redirected: false,
      bodyUsed: false,
      fields: init?.headers,
      mediaType: body === null ? null : "text/plain;charset=UTF-8",
    });
  }
  get statusText() {
    const { url, status, statusText } = state(this);
    return url ? require("./status-text.js")(status) : statusText;
  }
  get url() {
    const { url } = state(this);
    if (url && !url.includes("://")) host.refuse("the page's own address, in `Response.url`");
    return url && new (require("./url.js").URL)(url).href;
  }
  get headers() {
    const source = state(this);
    if (source.url) host.refuse("the headers of a response from `network`");
    if (!source.headers) {
      const headers = (source.headers = new (require("./headers.js").Headers)(source.fields));
      if (source.mediaType && !headers.has("content-type")) headers.set("content-type", source.mediaType);
    }
    return source.headers;
  }
  text() {
    return readBody(this, "text", (text) => text);
  }
  json() {
    return readBody(this, "json", JSON.parse);
  }
  clone() {
    if (!state(this).bodyUsed) return setState(Object.create(Response.prototype), { ...state(this) });
    const words = "Failed to execute 'clone' on 'Response': Response body is already used";
    throw new TypeError(inNode ? "Response.clone: Body has already been consumed." : words);
  }
  /** @param {unknown} value @param {object} [init] */
  static json(value, init) {
    const response = new Response(JSON.stringify(value), init);
    state(response).mediaType = "application/json";
    return response;
  }
  static error() {
    host.refuse("`Response.error`");
  }
  static redirect() {
    host.refuse("`Response.redirect`");
  }
}
expose(Response, "status", "ok", "redirected", "bodyUsed");

/** @param {unknown} resource @param {any} [init] */
function fetch(resource, init) {
  const { promise, resolve, reject } = host.promise();
  const url = `${resource}`;
  const method = `${init?.method ?? "GET"}`.toUpperCase();
  const signal = init?.signal;
  if (init?.body != null && (method === "GET" || method === "HEAD")) {
    const place = inNode ? "" : "Failed to execute 'fetch' on 'Window': ";
    const error = new TypeError(`${place}Request with GET/HEAD method cannot have body.`);
    afterNodeTicks(1, () => reject(error));
    return promise;
  }
  let task = 0;
  const giveUp = (/** @type {unknown} */ reason) => {
    host.cancel(task);
    reject(reason);
  };
  if (follow(signal, giveUp)) return promise;

  const { after, body, status, fail } = host.route(url);
  const lane = host.lane();
  task = host.task({ source: "network", label: `response from ${url}`, delay: after, lane }, () => {
    if (fail) return reject(new TypeError(inNode ? "fetch failed" : "Failed to fetch"));
    const hasBody = method !== "HEAD" && ![204, 205, 304].includes(status);
    const response = new Response(hasBody ? body : null, { status });
    Object.assign(state(response), { url, signal, lane });
    resolve(response);
  });
  return promise;
}

module.exports = { Response, fetch };
