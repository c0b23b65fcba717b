/* exported replay */

/**
 * Runs in the engine: makes each call again, at its time, with copies of its values.
 *
 * @param {Call[]} calls
 */
function replay(calls) {
  for (const call of calls) {
    queueMicrotask(() => {
      while (performance.now() < call.time - 1);
      const values = copiesOf(call);
      if (call.method === "throw") throw values[0];
      if (call.method === "alert") alert(values[0]);
      else Reflect.get(console, call.method)(...values);
    });
  }
}

/** @type {(call: Call) => any[]} */
function copiesOf({ values, objects, promises }) {
  /** @type {any[]} */
  const copies = [];
  /** @type {(value: Described) => any} */
  const copy = (value) => {
    if (typeof value === "string") return value;
    return typeof value === "number" ? copies[value] : primitive(...value);
  };
  /** @type {(object: object, property: Property) => void} */
  const define = (object, { key, enumerable, value, get, set }) => {
    const accessors = { get: get ? () => {} : undefined, set: set ? () => {} : undefined };
    const content = value === undefined ? accessors : { value: copy(value), writable: true };
    Reflect.defineProperty(object, copy(key), { enumerable, configurable: true, ...content });
  };

  // First the empty objects and then what they hold, since they may hold each other.
  for (const shape of objects) {
    const outcome = shape.kind === "Promise" ? promises.shift() : null;
    copies.push(outcome ? settled(outcome) : blank(shape, shape.contents.map(copy)));
  }
  objects.forEach(({ kind, className, inherited, contents, properties }, index) => {
    const object = copies[index];
    const held = contents.map(copy);
    if (kind === "Set") held.forEach((value) => object.add(value));
    if (kind === "Map") while (held.length) object.set(held.shift(), held.shift());
    if (className === null) Object.setPrototypeOf(object, null);
    else if (kind !== "Function") {
      if (className !== kind) {
        const subclass = { [className]: class extends object.constructor {} }[className];
        Object.setPrototypeOf(object, subclass.prototype);
      }
      /** @type {(property: Property) => boolean} */
      const differs = ({ key, value = "" }) => object[copy(key)] !== copy(value);
      const holder = className === kind ? object : Object.getPrototypeOf(object);
      inherited.filter(differs).forEach((property) => define(holder, property));
    }
    properties.forEach((property) => define(object, property));
  });
  return values.map(copy);
}

/** @type {(tag: string, text: string) => unknown} */
function primitive(tag, text) {
  if (tag === "symbol") return text === "Symbol.toStringTag" ? Symbol.toStringTag : Symbol(text);
  if (tag === "number") return Number(text);
  if (tag === "bigint") return BigInt(text);
  return tag === "undefined" ? undefined : JSON.parse(text);
}

/** @type {(outcome: Call) => Promise<unknown>} */
function settled(outcome) {
  const promise = Reflect.get(Promise, outcome.method).call(Promise, ...copiesOf(outcome));
  promise.catch(() => {});
  return promise;
}

/** @type {(shape: Shape, contents: any[]) => object} */
function blank({ kind, className }, contents) {
  if (kind === "Promise") return new Promise(() => {});
  if (kind === "ArrayBuffer") return Uint8Array.from(contents).buffer;
  if (kind === "Map") return new Map();
  if (kind === "Set") return new Set();
  if (kind !== "Function") return Reflect.construct(Reflect.get(globalThis, kind), contents);

  const [isClass, name, parentName] = contents;
  const parent = { [parentName]: class {} }[parentName];
  /** @type {Record<string, Function>} */
  const sorts = {
    AsyncFunction: async () => {},
    GeneratorFunction: function* () {},
    AsyncGeneratorFunction: async function* () {},
  };
  const ofClass = parentName ? class extends parent {} : class {};
  const copy = isClass ? ofClass : (sorts[String(className)] ?? (() => {}));
  return Object.defineProperty(copy, "name", { value: name });
}
