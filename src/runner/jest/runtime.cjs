// jest's `runtime`, with the guard on whatever a test file's own context shares with the process.
"use strict";

const { isBuiltin } = require("node:module");

const { Guard } = require("../common/guard.cjs");

/**
 * Makes this module's `default` export, which jest then loads.
 * @param {any} Runtime jest's own.
 */
function guardRuntime(Runtime) {
  const guard = new Guard((what) => (usage.unlisted ??= what));
  /** @type {{guard: Guard, unlisted?: string}} The first thing that went beyond the allow-list. */
  const usage = { guard };
  const shared = Object.getOwnPropertyNames(globalThis);
  let isWatching = false;
  guard.followTimers();

  class GuardedRuntime extends Runtime {
    /**
     * @param {any} config
     * @param {any} environment
     * @param {any} resolver
     * @param {any} transformer
     * @param {any[]} rest
     */
    constructor(config, environment, resolver, transformer, ...rest) {
      super(config, environment, resolver, transformer, ...rest);
      const transform = transformer.transform.bind(transformer);
      transformer.transform = (
        /** @type {string} */ file,
        /** @type {any} */ options,
        /** @type {any} */ source,
      ) => {
        if (!options?.isInternalModule) guard.project.add(file);
        return transform(file, options, source);
      };
      // jsdom makes all of its globals anew for each file.
      const isNode = config.testEnvironment.includes("/jest-environment-node/");
      guard.trapGlobals(environment.global, isNode ? shared : ["process"]);
    }

    /**
     * @param {string} from
     * @param {string | undefined} name
     * @param {any} options
     * @param {any[]} rest
     */
    requireModule(from, name, options, ...rest) {
      if (!options?.isInternalModule) {
        // By now jest has made its own changes to the process.
        if (!isWatching) guard.watchLentGlobals();
        isWatching = true;
        const view = name && (isBuiltin(name) || name.endsWith(".node")) && guard.checkModule(name);
        if (view) return view;
      }
      return super.requireModule(from, name, options, ...rest);
    }
  }
  Object.assign(module.exports, { __esModule: true, default: GuardedRuntime });
  return usage;
}

module.exports = { guardRuntime };
