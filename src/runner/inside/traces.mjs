// Finds what a test file has left in its process that a later file could see.
import { createRequire, isBuiltin } from "node:module";

const require = createRequire(import.meta.url);
const { getOwnPropertyDescriptor, getPrototypeOf, is, isExtensible } = Object;
const { defineProperty, ownKeys } = Reflect;
const { env } = process;

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;
/** vitest and Node set these for their own use. @param {string | symbol} key */
const isBookkeeping = (key) =>
  /^__vitest|^Symbol\((\$\$jest|matchers|expect|vitest|asymmetric)|^_eventsCount$/.test(
    String(key),
  );

/**
 * The process's own state that is in no property.
 */
function processState() {
  const listeners = process
    .eventNames()
    .map((name) => `${String(name)} ${process.listenerCount(name)}`);
  const handles = process
    .getActiveResourcesInfo()
    .filter((kind) => !/Req|Wrap$/.test(kind) || /TCP|UDP|Process/.test(kind));
  return [process.cwd(), process.exitCode, ...listeners.sort(), ...handles.sort()].join();
}

/** One object as it was. */
class Likeness {
  /** @param {object} object */
  constructor(object) {
    this.object = object;
    this.prototype = getPrototypeOf(object);
    this.extensible = isExtensible(object);
    this.properties = this.#keys().map((key) => {
      const descriptor = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(object, key));
      // Some globals keep what they are set to behind their getter.
      const hides = descriptor.get && object === globalThis && !/Storage$/.test(String(key));
      return { key, descriptor, hides, hidden: hides && Reflect.get(object, key) };
    });
  }

  #keys() {
    const keys = ownKeys(this.object);
    const isShared = this.object === globalThis || this.object === process;
    return isShared ? keys.filter((key) => !isBookkeeping(key)) : keys;
  }

  /** A property that a test has deleted and set again gets its old attributes back. */
  holds() {
    const { object } = this;
    if (getPrototypeOf(object) !== this.prototype || isExtensible(object) !== this.extensible)
      return false;
    if (this.#keys().length !== this.properties.length) return false;
    return this.properties.every(({ key, descriptor: then, hides, hidden }) => {
      const now = getOwnPropertyDescriptor(object, key);
      if (!now || !is(now.value, then.value) || now.get !== then.get || now.set !== then.set)
        return false;
      if (hides && !is(Reflect.get(object, key), hidden)) return false;
      const alike =
        now.enumerable === then.enumerable &&
        now.writable === then.writable &&
        now.configurable === then.configurable;
      return alike || defineProperty(object, key, then);
    });
  }
}

export class Traces {
  /** @type {Map<object, Likeness>} */
  #objects = new Map();
  #env = { ...env };
  #state = processState();
  #required = new Set(Object.keys(require.cache));
  #extended = false;

  /** Takes the process as it is now to be untouched. */
  constructor() {
    const { chai, expect } = Reflect.get(globalThis, "__vitest_index__");
    for (const name of ["extend", "addEqualityTesters", "addSnapshotSerializer"]) {
      const original = expect[name];
      expect[name] = (/** @type {unknown[]} */ ...args) => {
        this.#extended = true;
        return original.apply(expect, args);
      };
    }
    // Node makes many globals at their first use, which would look like a change.
    const globals = ownKeys(globalThis)
      .filter((key) => !isBookkeeping(key) && !/Storage$/.test(String(key)))
      .map((key) => Reflect.get(globalThis, key));
    for (const value of [globalThis, ...globals, chai.Assertion, chai.config]) this.#watch(value);
  }

  /** @param {any} value */
  #watch(value) {
    if (!isObject(value) || this.#objects.has(value)) return;
    this.#objects.set(value, new Likeness(value));
    this.#watch(getOwnPropertyDescriptor(value, "prototype")?.value);
  }

  /** Call it before the tests get the module. @param {string} name */
  watchBuiltin(name) {
    if (!isBuiltin(name)) return;
    const module = require(name);
    if (this.#objects.has(module)) return;
    this.#watch(module);
    for (const { value } of Object.values(Object.getOwnPropertyDescriptors(module)))
      if (typeof value === "function") this.#watch(value);
  }

  #newlyRequired() {
    return Object.keys(require.cache).filter((path) => !this.#required.has(path));
  }

  requiredPackages() {
    return this.#newlyRequired().length > 0;
  }

  /** Puts the environment back, and returns whether anything else has changed. */
  found() {
    for (const name of Object.keys(env)) if (!(name in this.#env)) delete env[name];
    for (const [name, value] of Object.entries(this.#env))
      if (env[name] !== value) env[name] = value;
    if (this.#extended || processState() !== this.#state) return true;
    if (this.#newlyRequired().some((path) => !path.includes("/node_modules/"))) return true;
    return ![...this.#objects.values()].every((likeness) => likeness.holds());
  }
}
