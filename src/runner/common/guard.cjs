// The allow-list of a reused process. All that it lists either keeps no state, or keeps it in
// properties, where a Watch sees it. The guard tells when the project's code uses anything else.
"use strict";

const { isBuiltin } = require("node:module");
const vm = require("node:vm");

const events = require("./events.cjs");
const { Watch } = require("./watch.cjs");

/** @param {string} text */
const words = (text) => new Set(text.trim().split(/\s+/));

/** The language's own, but for those that can run code after a test file has ended. */
const LANGUAGE = vm
  .runInNewContext("Object.getOwnPropertyNames(globalThis)")
  .filter((/** @type {string} */ name) => !/^(Atomics|Finalization|WebAssembly)/.test(name));
const TIMERS = words("setTimeout setInterval setImmediate");
const GLOBALS = new Set([
  ...LANGUAGE,
  ...TIMERS,
  ...words(`global clearTimeout clearInterval clearImmediate queueMicrotask structuredClone atob
    btoa Buffer URL URLSearchParams TextEncoder TextDecoder Event EventTarget DOMException`),
]);
const MODULES = words("assert buffer events path querystring string_decoder url util");
/** Of these modules, only the parts that read or compute. */
const PARTS = new Map([
  ["fs", words("existsSync readFileSync readdirSync realpathSync statSync lstatSync")],
  ["os", words("EOL arch homedir platform release tmpdir type")],
  ["tty", words("isatty")],
  ["crypto", words("createHash createHmac randomBytes randomInt randomUUID timingSafeEqual")],
]);
/** What a module loader asks of any module. */
const OF_LOADERS = words("__esModule then");
const OF_PROCESS = words(
  "arch argv browser cwd env nextTick platform stderr stdout version versions",
);
/** Packages that print in colour ask for these. */
const OF_STREAMS = words("columns fd isTTY rows");

/** What only syntax leads to. */
const unnamed = () => [
  [].values(),
  new Map().values(),
  new Set().values(),
  ""[Symbol.iterator](),
  "".matchAll(/$/g),
  function* () {},
  async () => {},
  async function* () {},
];

/** Errors of a realm of its own, so that tests cannot change what their stacks hold. */
const Probe = vm.runInNewContext(
  "Object.assign(Error, { stackTraceLimit: 6, prepareStackTrace: (_, frames) => frames })",
);

class Guard {
  /** The files of the project's code and its packages, as stack frames name them. */
  project = new Set();
  watch = new Watch();
  /** @type {any[]} */
  #timers = [];

  /** @param {(what: string) => void} onUse Called before something that is not listed is used. */
  constructor(onUse) {
    this.onUse = onUse;
  }

  #isCalledByProject() {
    const caller = new Probe().stack.find(
      (/** @type {any} */ frame) =>
        frame.isEval() || (frame.getFileName() ?? __filename) !== __filename,
    );
    return !caller || caller.isEval() || this.project.has(caller.getFileName());
  }

  /** @param {string} what */
  check(what) {
    if (this.#isCalledByProject()) this.onUse(what);
  }

  /**
   * Guards these properties of an object. `view` gives what the project's code may have in place
   * of one's value, or nothing.
   * @param {any} object
   * @param {string[]} keys
   * @param {(value: any, key: string) => unknown} [view]
   */
  trap(object, keys, view) {
    for (const key of keys) {
      const before = Object.getOwnPropertyDescriptor(object, key);
      if (!before?.configurable) continue;
      const get = () => {
        const value = before.get ? before.get.call(object) : before.value;
        // Node and jest replace a getter by its value at the first use.
        Object.defineProperty(object, key, guarded);
        const inPlace = this.#isCalledByProject() ? view?.(value, key) : value;
        if (inPlace === undefined && value !== undefined) this.onUse(key);
        return inPlace ?? value;
      };
      const set = (/** @type {unknown} */ value) => {
        this.check(key);
        Object.assign(before, { get: undefined, value });
      };
      const guarded = { get, set, enumerable: before.enumerable, configurable: true };
      Object.defineProperty(object, key, guarded);
    }
  }

  /**
   * A view of an object, through which only these properties may be read.
   * @param {any} object
   * @param {string} name
   * @param {Set<string>} keys
   * @param {(key: string, value: any) => any} [view] What to give in place of one's value.
   */
  #limit(object, name, keys, view = (_, value) => value) {
    const refuse = (/** @type {any} */ key) => this.onUse(`${name}.${String(key)}`);
    const isListed = (/** @type {any} */ key) => keys.has(key) || OF_LOADERS.has(key);
    return new Proxy(object, {
      get: (_, key) =>
        isListed(key) ? view(String(key), object[key]) : (refuse(key), object[key]),
      set: (_, key, value) => (refuse(key), Reflect.set(object, key, value)),
      deleteProperty: (_, key) => (refuse(key), Reflect.deleteProperty(object, key)),
      defineProperty: (_, key, how) => (refuse(key), Reflect.defineProperty(object, key, how)),
      getOwnPropertyDescriptor: (_, key) => (
        refuse(key),
        Reflect.getOwnPropertyDescriptor(object, key)
      ),
      getPrototypeOf: () => (refuse("prototype"), Reflect.getPrototypeOf(object)),
    });
  }

  /**
   * @param {any} global
   * @param {string[]} names Those of its properties that outlast a test file.
   */
  trapGlobals(global, names) {
    const limited = this.#limit(global.process, "process", OF_PROCESS, (key, value) => {
      if (key === "argv") this.watch.addShallow(value);
      return key.startsWith("std") ? this.#limit(value, `process.${key}`, OF_STREAMS) : value;
    });
    const unlisted = names.filter((name) => !GLOBALS.has(name) && !name.startsWith("__vitest"));
    this.trap(global, unlisted, (_, name) => (name === "process" ? limited : undefined));
  }

  /** Follows the timers that the project's code starts from now on. */
  followTimers() {
    for (const name of TIMERS) {
      const timer = new Proxy(Reflect.get(globalThis, name), {
        apply: (start, self, args) => {
          const handle = Reflect.apply(start, self, args);
          if (this.#isCalledByProject()) this.#timers.push(handle);
          return handle;
        },
        get: (start, key) => {
          if (key === Symbol.for("nodejs.util.promisify.custom")) this.onUse(`a promised ${name}`);
          return start[key];
        },
      });
      Reflect.set(globalThis, name, timer);
    }
  }

  /** Takes the listed globals, as they are now, to be untouched. */
  watchGlobals() {
    // First, since Node puts some of them in place when they are first read.
    const listed = [...GLOBALS].map((name) => Reflect.get(globalThis, name));
    // The streams and the state of a console are the runner's.
    this.watch.addShallow(console);
    this.watch.addShallow(globalThis);
    for (const value of [...listed, ...unnamed()]) this.watch.add(value);
  }

  /** The same, for tests that have a realm of their own, and only borrow Node's globals. */
  watchLentGlobals() {
    // jest sets its hook for stack traces anew for each file.
    this.watch.passOver(Error, globalThis);
    for (const name of GLOBALS)
      if (!LANGUAGE.includes(name)) this.watch.add(Reflect.get(globalThis, name));
  }

  /**
   * Call it before the project's code gets a module that Node keeps loaded. Returns what the code
   * is to have in its place, if anything.
   * @param {string} name
   * @param {boolean} [isImport]
   */
  checkModule(name, isImport) {
    const bare = name.replace(/^node:/, "");
    const parts = PARTS.get(bare);
    if (parts) return this.#viewOf(bare, parts, isImport);
    if (isBuiltin(name) && MODULES.has(bare.replace(/\/.*/, ""))) this.watch.add(require(name));
    else this.onUse(name);
    return undefined;
  }

  /** @type {(name: string, parts: Set<string>, isImport?: boolean) => any} */
  #viewOf(name, parts, isImport) {
    const module = require(`node:${name}`);
    const checkCall = (/** @type {Function} */ call) =>
      new Proxy(call, {
        apply: (_, self, [path, options, ...rest]) => {
          const isFile = typeof path !== "number" && !/^(file:\/\/)?\/(proc|dev)\b/.test(path);
          if (!isFile || options?.flag) this.onUse(`fs on ${path}`);
          return Reflect.apply(call, self, [path, options, ...rest]);
        },
      });
    const keys = new Set([...parts, "default"]);
    /** @type {any} */
    const view = this.#limit(module, name, keys, (key, value) => {
      if (key === "default" && isImport) return view;
      this.watch.add(value);
      return name === "fs" && value ? checkCall(value) : value;
    });
    return view;
  }

  /** Whether the process is still as good as a new one. */
  holds() {
    const running = this.#timers.splice(0).some((timer) => !timer._destroyed);
    const change = running ? "a timer" : this.watch.findChange();
    if (change) events.log(`mutate: the tests leave ${change} behind, so this process is replaced`);
    return !change;
  }
}

module.exports = { Guard };
