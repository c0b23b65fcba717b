// `fetch` and the readers of a body return promises that are already settled.
const host = /** @type {any} */ (globalThis);

/** @type {(owner: any, name: string) => void} */
const takeNoTime = (owner, name) => {
  const method = owner[name];
  owner[name] = function (/** @type {unknown[]} */ ...values) {
    return $$rule.atOnce(() => method.apply(this, values), true);
  };
};

takeNoTime(host, "fetch");
if ($$rule.host().name !== "whiteboard") {
  takeNoTime(host.Response.prototype, "text");
  takeNoTime(host.Response.prototype, "json");
}
