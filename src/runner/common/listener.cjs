// Listens to the probes in the targets: traces which test fires which, or stops a test that spins.
"use strict";

const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { resolve } = require("node:path");
const { fileURLToPath } = require("node:url");

const events = require("./events.cjs");

// Taken now, since tests replace them.
const { readFileSync, statSync } = fs;
const cpuUsage = process.cpuUsage.bind(process);
const RUNAWAY_HITS = 65536;

/**
 * A test, the hooks of a group of tests, what a file does outside its tests, or with no `file`
 * what the whole suite does.
 * @typedef {{file?: string, name?: string, group?: boolean}} Scope
 * @typedef {{hit: (number: number) => void, enter: (scope: Scope) => void, end: () => void}} Listener
 */

/** Changes whenever a child process starts or ends. */
function children() {
  const faults = readFileSync("/proc/self/stat", "latin1").split(") ").at(-1)?.split(" ")[8];
  return `${faults} ${readFileSync("/proc/thread-self/children", "latin1")}`;
}

/** Whether it is the project's own code that has called a watched function. */
function isCalledByProject() {
  const frames = String(new Error().stack).split("\n").slice(1);
  const caller = frames.find((frame) => !frame.includes(__dirname) && frame.includes("/"));
  return !/node:|\/node_modules\/|\/inside\//.test(caller ?? "");
}

/**
 * Calls `onRead` whenever code takes the text of a target, until the result is called.
 * @param {any} global
 * @param {() => void} onRead
 */
function watchReads(global, onRead) {
  const targets = new Set(events.targets());
  const isTarget = (/** @type {any} */ path) =>
    targets.has(path?.href ? fileURLToPath(path.href) : resolve(String(path)));
  /** @type {(object: any, key: string, tells: (path: any, result: any) => boolean) => () => void} */
  const watch = (object, key, tells) => {
    const original = object[key];
    const watched = new Proxy(original, {
      apply(_, self, args) {
        const result = Reflect.apply(original, self, args);
        if (tells(args[0], result)) onRead();
        return result;
      },
    });
    object[key] = watched;
    return () => object[key] === watched && (object[key] = original);
  };
  const reads = (/** @type {any} */ path) => isTarget(path) && isCalledByProject();
  const undo = [
    ...["readFileSync", "readFile", "createReadStream"].map((key) => watch(fs, key, reads)),
    watch(fs.promises, "readFile", reads),
    watch(global.Function.prototype, "toString", (_, text) => text.includes("__mutate__(")),
  ];
  syncBuiltinESMExports();
  return () => undo.forEach((each) => each());
}

/** @type {(global: any, request: events.Watching, scope: Scope) => Listener} */
function tracer(global, { hits }, scope) {
  const probes = new Set();
  let from = scope.file ? statSync(hits).size : 0;
  let before = children();
  let read = false;
  let hasEnded = false;
  const unwatch = watchReads(global, () => (read = true));
  const flush = (always = false) => {
    const [to, now] = [statSync(hits).size, children()];
    const spawned = now !== before;
    if (always || probes.size || to > from || read || spawned)
      events.emit({ event: "executed", ...scope, probes: [...probes], from, to, read, spawned });
    probes.clear();
    [from, before, read] = [to, now, false];
  };
  return {
    hit(number) {
      const isLate = hasEnded && !probes.has(number);
      probes.add(number);
      if (isLate) events.emit({ event: "executed", file: scope.file, probes: [number] });
    },
    enter(next) {
      flush();
      scope = next;
    },
    end() {
      flush(true);
      unwatch();
      hasEnded = true;
    },
  };
}

/** @type {(request: events.Watching) => Listener} */
function counter({ patience }) {
  let count = 0;
  let start = cpuUsage();
  let isStopped = false;
  return {
    hit() {
      if (!isStopped && ++count % RUNAWAY_HITS === 0 && cpuUsage(start).user > patience * 1e6) {
        events.emit({ event: "stopped", runaway: true });
        isStopped = true;
      }
      if (isStopped) throw new Error("mutate has stopped this loop");
    },
    enter: () => void ([count, start] = [0, cpuUsage()]),
    end() {},
  };
}

/**
 * Undefined if this run has no probes.
 * @param {any} global That of the tests.
 * @param {events.Watching} request
 * @param {Scope} scope
 * @returns {Omit<Listener, "hit"> | undefined}
 */
function listen(global, request, scope) {
  if (request.watch !== "traced" && request.watch !== "counted") return undefined;
  const { hit, enter, end } =
    request.watch === "traced" ? tracer(global, request, scope) : counter(request);
  Object.defineProperty(global, "__mutate__", { value: hit, configurable: true });
  return { enter, end: () => (end(), void delete global.__mutate__) };
}

module.exports = { listen };
