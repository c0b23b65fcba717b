// What every web interface has in common: hidden state, and a refusal for each member
// that the real one has and ours lacks, which would otherwise read as `undefined`.
const host = require("../host.js");

// `api/gaps/listing.rs` keeps it out of lists of keys.
const STATE = Symbol("$$state");

/**
 * Members that are defined on first use, under the names of their interfaces.
 * @typedef {((...values: any[]) => unknown) | {} | null | undefined} Member
 * @typedef {Record<string, Record<PropertyKey, Member> & ThisType<any>>} Members
 */

/** @type {((name: string, key: string) => PropertyDescriptor | false | undefined)[]} */
const suppliers = [];

/** @type {string[]} */
const exposed = [];

/**
 * The prototype on which the real counterpart of `object` has the member `key`.
 * @param {any} object
 * @param {string | symbol} key
 * @returns {any}
 */
function ownerOf(object, key) {
  if (object === null || typeof key !== "string") return null;
  const tag = Object.getOwnPropertyDescriptor(object, Symbol.toStringTag)?.value;
  return tag && host.hasMember(tag, key) ? object : ownerOf(Object.getPrototypeOf(object), key);
}

/**
 * Defines a real member, or refuses it. `false` means that there is no such member.
 * @param {object} object
 * @param {any} key
 */
function supply(object, key) {
  const owner = ownerOf(object, key);
  if (!owner) return false;
  const name = owner[Symbol.toStringTag];
  for (const supplier of suppliers) {
    const member = supplier(name, key);
    if (member) return Reflect.defineProperty(owner, key, member);
  }
  return host.refuse(`\`${name}.${key}\``);
}

const fallback = new Proxy(
  {},
  {
    get: (rest, key, self) => Reflect.get(supply(self, key) ? self : rest, key, self),
    set: (rest, key, value, self) => Reflect.set(supply(self, key) ? self : rest, key, value, self),
    // This trap is not told which object was asked.
    has: (rest, key) =>
      typeof key === "string" && exposed.some((name) => host.hasMember(name, key))
        ? host.refuse(`\`"${key}" in\` an object of the host`)
        : key in rest,
  },
);

/** @type {(object: any) => any} */
const state = (object) => object[STATE];

/** @type {<T>(object: T, value: object) => T} */
const setState = (object, value) => Object.defineProperty(object, STATE, { value });

/**
 * Makes a class into an interface, with a read-only member for each of some state fields.
 * @param {Function} Class
 * @param {string[]} fields
 */
function expose({ name, prototype }, ...fields) {
  exposed.push(name);
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  if (Object.getPrototypeOf(prototype) === Object.prototype) {
    Object.setPrototypeOf(prototype, fallback);
  }
  for (const field of fields) {
    Object.defineProperty(prototype, field, {
      configurable: true,
      get() {
        return field in this[STATE] ? this[STATE][field] : host.refuse(`\`${name}.${field}\``);
      },
    });
  }
}

module.exports = { expose, ownerOf, setState, state, suppliers };
