// https://fetch.spec.whatwg.org/#headers-class
const { expose } = require("./interfaces.js");

const Pairs = require("./pairs.js")(
  (name) => `${name}`.toLowerCase(),
  (pairs) =>
    [...new Set(pairs.map(([name]) => name))].sort().map((name) => {
      const values = pairs.filter((pair) => pair[0] === name).map((pair) => pair[1].trim());
      return [name, values.join(", ")];
    }),
);
expose(Pairs);

class Headers extends Pairs {}
expose(Headers);

module.exports = { Headers };
