// Notices any change to the objects that every test file of a reused process shares.
"use strict";

const { getOwnPropertyDescriptor, getPrototypeOf, is, isExtensible } = Object;
const { defineProperty, ownKeys } = Reflect;

/** The runners keep their own state under these keys. @param {string | symbol} key */
const isForTests = (key) =>
  !/^__vitest|^__flags$|^Symbol\((\$\$jest|matchers|expect|vitest|asymmetric)/.test(String(key));
/** @param {string | symbol} key */
const isPublic = (key) => typeof key === "string" && !key.startsWith("_");

/** One object as it was. */
class Likeness {
  /**
   * @param {any} object
   * @param {boolean} withSettings Whether to read what lies behind a getter that has a setter.
   */
  constructor(object, withSettings) {
    this.object = object;
    this.prototype = getPrototypeOf(object);
    this.extensible = isExtensible(object);
    this.properties = ownKeys(object)
      .filter(isForTests)
      .map((key) => {
        const then = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(object, key));
        const isSetting = Boolean(withSettings && then.set && isPublic(key));
        return { key, then, isSetting, value: isSetting ? object[key] : then.value };
      });
  }

  /**
   * What has changed, if anything. A property that a test has deleted and set again gets its old
   * attributes back.
   */
  findChange() {
    const { object } = this;
    if (getPrototypeOf(object) !== this.prototype) return "prototype";
    if (isExtensible(object) !== this.extensible) return "extensibility";
    const keys = ownKeys(object).filter(isForTests);
    if (keys.length > this.properties.length) return keys.at(-1);
    return this.properties.find(({ key, then, isSetting, value }) => {
      const now = getOwnPropertyDescriptor(object, key);
      if (!now || !is(now.value, then.value) || now.get !== then.get || now.set !== then.set)
        return true;
      if (isSetting && !is(object[key], value)) return true;
      const alike =
        now.enumerable === then.enumerable &&
        now.writable === then.writable &&
        now.configurable === then.configurable;
      return !(alike || defineProperty(object, key, then));
    })?.key;
  }
}

class Watch {
  /** @type {Map<object, Likeness | undefined>} */
  #objects = new Map();

  /** @param {object[]} objects */
  passOver(...objects) {
    for (const object of objects) this.#objects.set(object, undefined);
  }

  /**
   * Watches only the object's own properties.
   * @param {object} object
   */
  addShallow(object) {
    if (!this.#objects.has(object)) this.#objects.set(object, new Likeness(object, false));
  }

  /**
   * Watches a value, and all that its prototype and its public properties lead to.
   * @param {any} value
   */
  add(value) {
    if (Object(value) !== value || this.#objects.has(value)) return;
    // A prototype's getters are for its instances, and RegExp's tell the last match.
    const isPrototype = Object.hasOwn(value, "constructor");
    const likeness = new Likeness(value, !isPrototype && value !== RegExp);
    this.#objects.set(value, likeness);
    this.add(likeness.prototype);
    for (const each of likeness.properties) if (isPublic(each.key)) this.add(each.value);
  }

  /** The name of a property that has changed, if any has. */
  findChange() {
    for (const likeness of this.#objects.values()) {
      const key = likeness?.findChange();
      if (key !== undefined) return `\`${String(key)}\``;
    }
    return undefined;
  }
}

module.exports = { Watch };
