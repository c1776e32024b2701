// jest compiles every module anew for each test file, its own included. A compiled script holds no
// state and can run in any context, so here each text is compiled once.
"use strict";

const vm = require("node:vm");

const { compileFunction, Script } = vm;
/** For each file: its latest texts, with their scripts. @type {Map<string, Map<string, vm.Script>>} */
const scripts = new Map();
const TEXTS_KEPT = 3;

/** @type {(code: string, options: any) => vm.Script} */
function compile(code, options) {
  const texts = scripts.get(options.filename) ?? new Map();
  const script = texts.get(code) ?? new Script(code, options);
  texts.delete(code);
  scripts.set(options.filename, texts.set(code, script));
  if (texts.size > TEXTS_KEPT) texts.delete(texts.keys().next().value);
  return script;
}

/** Only jest's runtime answers `import()`, and a script must not keep that runtime alive. @param {any} options */
function shareable({ filename, columnOffset, displayErrors }) {
  const importModuleDynamically = () =>
    Promise.reject(
      new Error("You need to run with a version of node that supports ES Modules in the VM API."),
    );
  return { filename, columnOffset, displayErrors, importModuleDynamically };
}

/**
 * Has a runtime of jest 29 or 30 use the scripts of earlier ones.
 * @param {any} Runtime
 */
function sharingScripts(Runtime) {
  Reflect.set(
    vm,
    "compileFunction",
    (/** @type {string} */ code, /** @type {string[]} */ names, /** @type {any} */ options) => {
      if (!options?.importModuleDynamically || !options.parsingContext || code.startsWith("#!"))
        return compileFunction(code, names, options);
      const head = `(function (${names}) {`;
      const script = compile(
        `${head}${code}\n})`,
        shareable({ ...options, columnOffset: -head.length }),
      );
      return script.runInContext(options.parsingContext);
    },
  );
  return class extends Runtime {
    /** @type {(code: string, filename: string) => vm.Script} */
    createScriptFromCode(code, filename) {
      try {
        const columnOffset = this._fileTransforms.get(filename)?.wrapperLength;
        const options = shareable({ filename, columnOffset, displayErrors: true });
        return compile(this.wrapCodeInModuleWrapper(code), options);
      } catch {
        return super.createScriptFromCode(code, filename);
      }
    }
  };
}

module.exports = { sharingScripts };
