// The `toLocale…` methods and `localeCompare`, as on a machine set to American English
// and UTC. Other languages and options take `Intl`, and are refused.

const host = require("../host.js");

/** Printable ASCII in the order of the Unicode collation, with letters in one case. */
const COLLATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/**
 * @param {unknown} locales
 * @param {object | undefined} options
 * @param {string[]} knownOptions
 */
function check(locales, options, knownOptions = []) {
  for (const locale of locales === undefined ? [] : [locales].flat()) {
    const isEnglish = typeof locale === "string" && /^en(-US)?$/i.test(locale);
    if (!isEnglish) host.refuse(`the locale ${String(locale)}`);
  }
  if (options === undefined) return;
  if (options === null || Object.getPrototypeOf(options) !== Object.prototype) {
    host.refuse("locale options that are not a plain object");
  }
  const unknown = Object.keys(options).find((option) => !knownOptions.includes(option));
  if (unknown) host.refuse(`the locale option \`${unknown}\``);
}

/**
 * Only these languages have rules of their own for upper and lower case.
 *
 * @param {(this: unknown) => string} change
 */
const caseMethod = (change) =>
  /**
   * @this {unknown}
   * @param {unknown} [locales]
   */
  function (locales) {
    const isUsual = typeof locales === "string" && /^(?!az|el|lt|tr)[a-z]{2}(-[a-z]{2})?$/i.test(locales);
    if (!isUsual) check(locales, undefined);
    return change.call(this);
  };

/** @param {number | bigint} whole */
const grouped = (whole) => String(whole).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number} part */
const twoDigits = (part) => String(part).padStart(2, "0");

/**
 * Rounds the digits that the number is written with, not its binary value.
 *
 * @param {number} size
 */
function withThreeDecimals(size) {
  const [mantissa, exponent] = size.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const kept = Math.max(Number(exponent) + 5, 0);
  const thousandths = (BigInt(digits.padEnd(kept, "0").slice(0, kept)) + 5n) / 10n;
  const decimals = String(thousandths % 1000n).padStart(3, "0");
  return grouped(thousandths / 1000n) + `.${decimals}`.replace(/\.?0*$/, "");
}

/** @param {Date} date */
const day = (date) => `${date.getMonth() + 1}/${date.getDate()}/${date.getFullYear()}`;

/**
 * @param {Date} date
 * @param {boolean} hour12
 */
function time(date, hour12) {
  const hours = date.getHours();
  const rest = `${twoDigits(date.getMinutes())}:${twoDigits(date.getSeconds())}`;
  if (!hour12) return `${twoDigits(hours)}:${rest}`;
  return `${hours % 12 || 12}:${rest} ${hours < 12 ? "AM" : "PM"}`;
}

/** @param {(date: Date, hour12: boolean) => string} show */
const dateMethod = (show) =>
  /**
   * @this {Date}
   * @param {unknown} locales
   * @param {{ hour12?: boolean }} [options]
   */
  function (locales, options) {
    const instant = Date.prototype.getTime.call(this);
    if (Number.isNaN(instant)) return "Invalid Date";
    if (this.getFullYear() < 1) host.refuse("the local form of a date before the year 1");
    // A British clock is a common way to ask for 24 hours.
    const isBritishClock = show === time && locales === "en-GB" && !options?.hour12;
    check(isBritishClock ? "en" : locales, options, ["hour12"]);
    return show(this, options?.hour12 ?? !isBritishClock);
  };

/** @param {string} text */
function ranks(text) {
  if (/[^ -~]/.test(text)) host.refuse("`localeCompare` on text that is not plain ASCII");
  return [...text.toLowerCase()].map((letter) => COLLATION.indexOf(letter));
}

/** @param {number | bigint} value */
function showNumber(value) {
  if (typeof value === "bigint") return grouped(value);
  if (Number.isNaN(value)) return "NaN";
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  return sign + (Number.isFinite(value) ? withThreeDecimals(Math.abs(value)) : "∞");
}

/** @param {(this: unknown) => number | bigint} valueOf It throws for the wrong kind of `this`. */
const numberMethod = (valueOf) =>
  /**
   * @this {unknown}
   * @param {unknown} [locales]
   * @param {object} [options]
   */
  function (locales, options) {
    const value = valueOf.call(this);
    check(locales, options);
    return showNumber(value);
  };

/** @type {(items: ArrayLike<any>, length: number, locales: unknown, options?: object) => string} */
function list(items, length, locales, options) {
  let text = "";
  for (let index = 0; index < length; index++) {
    const item = items[index];
    if (index > 0) text += ",";
    if (item != null) text += `${item.toLocaleString(locales, options)}`;
  }
  return text;
}

module.exports = {
  "Number.prototype": { toLocaleString: numberMethod(Number.prototype.valueOf) },
  "BigInt.prototype": { toLocaleString: numberMethod(BigInt.prototype.valueOf) },
  "Array.prototype": {
    /**
     * @this {any[]}
     * @param {unknown} [locales]
     * @param {object} [options]
     */
    toLocaleString(locales, options) {
      return list(this, Math.trunc(this.length), locales, options);
    },
  },
  "TypedArray.prototype": {
    /**
     * @this {Int8Array}
     * @param {unknown} [locales]
     * @param {object} [options]
     */
    toLocaleString(locales, options) {
      return list(this, [...Int8Array.prototype.keys.call(this)].length, locales, options);
    },
  },
  "Date.prototype": {
    toLocaleDateString: dateMethod(day),
    toLocaleTimeString: dateMethod(time),
    toLocaleString: dateMethod((date, hour12) => `${day(date)}, ${time(date, hour12)}`),
  },
  "String.prototype": {
    toLocaleLowerCase: caseMethod(String.prototype.toLowerCase),
    toLocaleUpperCase: caseMethod(String.prototype.toUpperCase),
    /**
     * @param {unknown} other
     * @param {unknown} [locales]
     * @param {object} [options]
     */
    localeCompare(other, locales, options) {
      const [first, second] = [String.prototype.concat.call(this), `${other}`];
      check(locales, options);
      if (first === second) return 0;
      const [left, right] = [ranks(first), ranks(second)];
      const differs = left.findIndex((rank, index) => rank !== right[index]);
      if (differs >= 0) return left[differs] < (right[differs] ?? -1) ? -1 : 1;
      // Case only settles a tie, and then small letters come first.
      return left.length < right.length || first > second ? -1 : 1;
    },
  },
};
