// Loaded before jest, for generated mutants: ts-jest then emits code whatever its types.
"use strict";

const Module = require("node:module");

const load = Reflect.get(Module, "_load");
Reflect.set(
  Module,
  "_load",
  (/** @type {string} */ name, /** @type {any} */ parent, /** @type {any[]} */ ...rest) => {
    const loaded = load.call(Module, name, parent, ...rest);
    if (name.endsWith("/config-set") && /[/]ts-jest[/]/.test(parent?.filename))
      loaded.ConfigSet.prototype.shouldReportDiagnostics = () => false;
    return loaded;
  },
);
