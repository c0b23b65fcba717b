/* exported reroute */

/**
 * Sends every `fetch` to our own site, and adds no tick.
 *
 * @param {string} origin
 * @returns {(url: unknown) => string} Where a request for a URL goes.
 */
function reroute(origin) {
  const { fetch, Request, String, URL } = globalThis;
  const local = (/** @type {unknown} */ url) => {
    if (!URL.canParse(String(url), origin)) return String(url);
    const full = new URL(String(url), origin);
    const isElsewhere = full.protocol.startsWith("http") && full.origin !== origin;
    return isElsewhere ? `${origin}/${full.href}` : full.href;
  };
  globalThis.fetch = (input, options) => {
    if (!(input instanceof Request)) return fetch(local(input), options);
    const url = local(input.url);
    return fetch(url === input.url ? input : new Request(url, input), options);
  };
  return local;
}
