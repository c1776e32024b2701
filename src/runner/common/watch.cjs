// Notices changes to what outlives a test file in a process that stays alive.
"use strict";

const { getOwnPropertyDescriptor, getPrototypeOf, is, isExtensible } = Object;
const { defineProperty, ownKeys } = Reflect;

/** Node's modules whose settings all lie in their properties, where a watch sees them. */
const OPEN_MODULES =
  "assert buffer child_process crypto events fs os path process querystring string_decoder timers url util zlib".split(
    " ",
  );

/** @typedef {(key: string | symbol) => boolean} KeyTest */

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;
/** @type {KeyTest} */
const isPublic = (key) => typeof key === "string" && !key.startsWith("_");
/** Node fills these as it goes, or they hold no setting. @type {KeyTest} */
const isPassedOver = (key) =>
  /^(env|moduleLoadList|constants|versions|config|prototype)$|Storage$/.test(String(key));
/** @param {any} value */
const isSettings = (value) =>
  Array.isArray(value) ||
  (isObject(value) && [null, Object.prototype].includes(getPrototypeOf(value)));

/**
 * What a getter gives, if it can be set and gives the same each time.
 * @param {object} object
 * @param {string | symbol} key
 */
function heldBehind(object, key) {
  try {
    const value = Reflect.get(object, key);
    return is(value, Reflect.get(object, key)) ? { value } : undefined;
  } catch {
    return undefined;
  }
}

/** One object as it was. */
class Likeness {
  /**
   * @param {object} object
   * @param {KeyTest} counts
   */
  constructor(object, counts) {
    this.object = object;
    this.counts = counts;
    this.prototype = getPrototypeOf(object);
    this.extensible = isExtensible(object);
    // A prototype's getters are for its instances, and may spoil it. RegExp's tell the last match.
    const hasSettings = !Object.hasOwn(object, "constructor") && object !== RegExp;
    this.properties = ownKeys(object)
      .filter(counts)
      .map((key) => {
        const then = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(object, key));
        const hides = hasSettings && then.set && isPublic(key) && !isPassedOver(key);
        return { key, then, hidden: hides ? heldBehind(object, key) : undefined };
      });
  }

  /** A property that a test has deleted and set again gets its old attributes back. */
  holds() {
    const { object } = this;
    if (getPrototypeOf(object) !== this.prototype || isExtensible(object) !== this.extensible)
      return false;
    if (ownKeys(object).filter(this.counts).length !== this.properties.length) return false;
    return this.properties.every(({ key, then, hidden }) => {
      const now = getOwnPropertyDescriptor(object, key);
      if (!now || !is(now.value, then.value) || now.get !== then.get || now.set !== then.set)
        return false;
      if (hidden && !is(Reflect.get(object, key), hidden.value)) return false;
      const alike =
        now.enumerable === then.enumerable &&
        now.writable === then.writable &&
        now.configurable === then.configurable;
      return alike || defineProperty(object, key, then);
    });
  }
}

/** The process's own state that is in no property. */
function processState() {
  const handles = process
    .getActiveResourcesInfo()
    .filter((kind) => !/Req|Wrap$/.test(kind) || /TCP|UDP|Process/.test(kind));
  return [process.cwd(), process.umask(), process.title, ...handles.sort()].join();
}

class Watch {
  /** @type {Map<object, Likeness>} */
  #objects = new Map();
  #state = processState();

  constructor() {
    for (const stream of [process.stdout, process.stderr]) this.add(stream, isPublic);
  }

  /**
   * Watches an object, and its prototype if it is a class. Returns what it holds in public.
   * @param {any} object
   * @param {KeyTest} counts
   * @returns {any[]}
   */
  add(object, counts = () => true) {
    if (!isObject(object) || this.#objects.has(object)) return [];
    // Reading a getter can put a value in its place.
    new Likeness(object, counts);
    const likeness = new Likeness(object, counts);
    this.#objects.set(object, likeness);
    this.add(getOwnPropertyDescriptor(object, "prototype")?.value);
    return likeness.properties
      .filter(({ key }) => isPublic(key) && !isPassedOver(key))
      .map(({ then, hidden }) => (hidden ?? then).value);
  }

  /**
   * Watches one of Node's modules, its functions and classes, and the settings that they hold.
   * @param {object} module
   * @param {KeyTest} [counts]
   */
  addModule(module, counts) {
    const members = this.add(module, counts);
    const functions = members.filter((value) => typeof value === "function");
    for (const value of [...members, ...functions.flatMap((each) => this.add(each))])
      if (isSettings(value)) this.add(value);
  }

  holds() {
    return (
      processState() === this.#state && [...this.#objects.values()].every((each) => each.holds())
    );
  }
}

module.exports = { OPEN_MODULES, Watch };
