// Node keeps what it has loaded of a package. A CommonJS one can be made to forget, so a lasting
// worker loads those anew for each file, and holds their code to the allow-list like the project's.
import { existsSync, readFileSync } from "node:fs";
import Module from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const require = Module.createRequire(import.meta.url);
/** @type {Map<string, boolean>} */
const holdsModules = new Map();

/** Whether Node takes the `.js` files of a folder for ES modules. @type {(folder: string) => boolean} */
function isOfModules(folder) {
  if (!holdsModules.has(folder)) {
    const manifest = join(folder, "package.json");
    const says = existsSync(manifest)
      ? JSON.parse(readFileSync(manifest, "utf8")).type === "module"
      : !folder.endsWith("/node_modules") && isOfModules(dirname(folder));
    holdsModules.set(folder, says);
  }
  return Boolean(holdsModules.get(folder));
}

/** @param {string} path */
const isCommonJs = (path) =>
  /\/node_modules\/.*\.(cjs|json)$/.test(path) ||
  (/\/node_modules\/.*\.js$/.test(path) && !isOfModules(dirname(path)));

/** What vitest makes of a CommonJS module that is imported. @param {any} exported */
function asNamespace(exported) {
  const isCompiled = Object(exported) === exported && "__esModule" in exported;
  const main = isCompiled && "default" in exported ? exported.default : exported;
  return new Proxy(
    isCompiled ? exported : { ...(typeof exported === "string" ? {} : exported), default: main },
    {
      get: (named, key) => (key === "default" ? main : (named[key] ?? main?.[key])),
      has: (named, key) => key === "default" || key in named || key in Object(main),
    },
  );
}

export class Packages {
  /** The files that have been loaded for the test file in hand. */
  #loaded = new Set();

  /** @param {import("../common/guard.cjs").Guard} guard */
  constructor(guard) {
    this.guard = guard;
    const load = Reflect.get(Module, "_load");
    const resolve = Reflect.get(Module, "_resolveFilename");
    /** @type {(name: string, parent: any, ...rest: any[]) => unknown} */
    const guardedLoad = (name, parent, ...rest) => {
      const isOwn = guard.project.has(parent?.filename);
      const path = isOwn && resolve.call(Module, name, parent);
      const view = isOwn && !this.#take(path) && guard.checkModule(path);
      return view || load.call(Module, name, parent, ...rest);
    };
    Reflect.set(Module, "_load", guardedLoad);
    for (const shared of [Module, Module.prototype, require.extensions])
      guard.watch.addShallow(shared);
  }

  /** Whether a file can be loaded for this test file alone. @param {string} path */
  #take(path) {
    if (!isCommonJs(path) || (path in require.cache && !this.#loaded.has(path))) return false;
    this.#loaded.add(path);
    this.guard.project.add(path);
    return true;
  }

  /**
   * What an import is to give in place of Node's own answer, if anything.
   * @param {string} id
   * @param {boolean} hasInterop vitest's setting.
   */
  import(id, hasInterop) {
    const path = id.startsWith("file:") ? fileURLToPath(id) : id;
    if (!hasInterop || path.endsWith(".json") || !this.#take(path))
      return this.guard.checkModule(id, true);
    // A new parent each time, since it would keep its children.
    return asNamespace(Module.createRequire(import.meta.url)(path));
  }

  forget() {
    for (const path of this.#loaded) delete require.cache[path];
    this.#loaded.clear();
  }
}
