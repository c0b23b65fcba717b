const host = require("../host.js");

/**
 * Ends the run and asks for a `page`, unless the program made or removed such an element.
 * @param {string} selector
 * @param {boolean} [isClickTarget]
 */
module.exports = (selector, isClickTarget = false) => {
  if (host.dom().select(0, selector, "made", 1).length > 0) return;
  const shown = selector
    .replace(/^\[id="([\w-]+)"\]$/, "#$1")
    .replace(/\[class~="([\w-]+)"\]/g, ".$1");
  const parts = shown.split(",")[0].trim().split(/[\s>]+/);
  host.missing(shown, parts.reduceRight(around, ""), isClickTarget);
};

/** @type {(content: string, selector: string) => string} The HTML of an element that matches. */
function around(content, selector) {
  const tag = /^\w+/.exec(selector)?.[0] ?? "div";
  const id = /#([\w-]+)/.exec(selector)?.[1];
  const className = /\.([\w-]+)/.exec(selector)?.[1];
  const attributes = (id ? ` id="${id}"` : "") + (className ? ` class="${className}"` : "");
  return `<${tag}${attributes}>${content}</${tag}>`;
}
