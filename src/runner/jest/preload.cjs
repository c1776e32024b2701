// Loaded before jest, in a cold run that has probes.
"use strict";

const Module = require("node:module");

const load = Reflect.get(Module, "_load");
Reflect.set(
  Module,
  "_load",
  (/** @type {string} */ name, /** @type {any} */ parent, /** @type {any[]} */ ...rest) => {
    const loaded = load.call(Module, name, parent, ...rest);
    if (name !== "jest-runtime" || !/[/]jest-runner[/]/.test(parent?.filename)) return loaded;
    return { __esModule: true, default: require("./follow.cjs").following(loaded.default) };
  },
);
