// Finds what a test file has left in its vitest worker that a later file could see.
import { createRequire, isBuiltin } from "node:module";

import { OPEN_MODULES, Watch } from "../common/watch.cjs";

const require = createRequire(import.meta.url);
const { env } = process;

/** vitest and Node set the others for their own use. @param {string | symbol} key */
const isForTests = (key) =>
  !/^__vitest|^Symbol\((\$\$jest|matchers|expect|vitest|asymmetric)|^_eventsCount$/.test(
    String(key),
  );

function listeners() {
  const counts = process
    .eventNames()
    .map((name) => `${String(name)} ${process.listenerCount(name)}`);
  return counts.sort().join();
}

export class Traces {
  #watch = new Watch();
  #env = { ...env };
  #listeners = listeners();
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
    const globals = Reflect.ownKeys(globalThis)
      .filter((key) => isForTests(key) && !/Storage$/.test(String(key)))
      .map((key) => Reflect.get(globalThis, key));
    this.#watch.addModule(process, isForTests);
    this.#watch.add(globalThis, isForTests);
    for (const value of [...globals, chai.Assertion.prototype, chai.config]) this.#watch.add(value);
  }

  /**
   * Call it before the tests get a module. Returns false if that can keep state out of sight.
   * @param {string} name
   */
  watchBuiltin(name) {
    if (!isBuiltin(name)) return false;
    this.#watch.addModule(require(name));
    return OPEN_MODULES.includes(name.replace(/^node:|\/.*/g, ""));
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
    if (this.#extended || listeners() !== this.#listeners) return true;
    if (this.#newlyRequired().some((path) => !path.includes("/node_modules/"))) return true;
    return !this.#watch.holds();
  }
}
