// Finds what a test file has left in its process that a later file could see.
import { createRequire, isBuiltin } from "node:module";

const require = createRequire(import.meta.url);
const { getOwnPropertyDescriptor, is } = Object;
const { ownKeys } = Reflect;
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

export class Traces {
  /** Each watched object's keys and values, in turn. @type {Map<object, unknown[]>} */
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
    this.#objects.set(value, Traces.#describe(value));
    this.#watch(getOwnPropertyDescriptor(value, "prototype")?.value);
  }

  /** @param {object} object */
  static #describe(object) {
    const description = [];
    for (const key of ownKeys(object)) {
      if ((object === globalThis || object === process) && isBookkeeping(key)) continue;
      const { value, get } = /** @type {PropertyDescriptor} */ (
        getOwnPropertyDescriptor(object, key)
      );
      // Some globals keep what they are set to behind their getter.
      const hidden = get && object === globalThis && !/Storage$/.test(String(key));
      description.push(key, hidden ? get.call(object) : (get ?? value));
    }
    return description;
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
    for (const [object, before] of this.#objects) {
      const now = Traces.#describe(object);
      if (now.length !== before.length || now.some((item, i) => !is(item, before[i]))) return true;
    }
    return false;
  }
}
