// Watches `Promise.all` and its kin.
const { note, isReady } = $$rule;

/** @type {unknown} */
let inputs;

$$rule.seeInputs = (given) => {
  if (!Array.isArray(given) || given.some((it) => typeof it === "function")) note("lists function");
  return (inputs = given);
};
$$rule.seeCombined = (combined) => {
  const own = inputs;
  const check = () => (Array.isArray(own) && own.every(isReady)) || note("leaves losers");
  if (combined instanceof Promise) $$rule.whenSettled(combined, check);
  note("hidden step");
  return combined;
};
