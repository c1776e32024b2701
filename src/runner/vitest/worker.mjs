// A vitest worker that outlives its test files. Each file gets fresh modules, and the worker is
// replaced as soon as a file leaves a trace that the next could see.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import events from "../common/events.cjs";
import { Traces } from "./traces.mjs";

// vitest leaves a timer of its own behind, to send results late. It is no trace of a test.
const { setTimeout } = globalThis;
globalThis.setTimeout = /** @type {any} */ (
  new Proxy(setTimeout, {
    apply(target, self, args) {
      const timer = Reflect.apply(target, self, args);
      return args[1] === 100 && String(args[0]).includes("call.bind(this)") ? timer.unref() : timer;
    },
  })
);
const dist = process.env.MUTATE_VITEST ?? "";
const { init, runBaseTests, setupEnvironment } = await import(
  pathToFileURL(join(dist, "worker.js")).href
);
const send = /** @type {Function} */ (process.send).bind(process);
const exit = process.exit.bind(process);
const defer = queueMicrotask;
const isVitest = (/** @type {string} */ path) => /\/vitest\/dist\/|\/@vitest\//.test(path);

/** @type {Set<Function>} */
const listeners = new Set();
/** Answers to `fetch`, by question. A target's are kept by the hash of their source. */
const answers = new Map();
const targetOf = new Map();
const pendingFetches = new Map();
/** @type {{hashes: Record<string, string>, bail: boolean, pattern?: string}} */
let wanted = { hashes: {}, bail: false };
/** @type {Traces | undefined} */
let traces;
let spent = false;
/** Node keeps installed packages and its own modules loaded, with whatever state they hold. */
let holdsPackages = false;
let usesPackages = false;

/** @param {any} module The answer to a `fetch`. */
function notice(module) {
  if (module.file in wanted.hashes && module.id === module.file)
    events.emit({ event: "loaded", file: module.file, sha256: module.sha256 });
}

/** The evaluator whose imports are noticed. @type {unknown} */
let watched;

/** @param {any} runner vitest's module runner, which hands Node what it does not run itself. */
function noticeImports({ evaluator }) {
  if (evaluator === watched) return;
  watched = evaluator;
  const runExternalModule = evaluator.runExternalModule.bind(evaluator);
  evaluator.runExternalModule = (/** @type {string} */ id) => {
    if (traces && !isVitest(id) && !traces.watchBuiltin(id)) usesPackages = true;
    return runExternalModule(id);
  };
}

/** @param {any} message */
function receive(message) {
  const question = pendingFetches.get(message.i);
  if (question && pendingFetches.delete(message.i) && message.r) {
    const { file, sha256 = wanted.hashes[file] } = message.r;
    const isTarget = file in wanted.hashes;
    if (isTarget) targetOf.set(question, file);
    const versions = answers.get(question) ?? new Map();
    // The first version is the clean code, or a control. Only the latest mutant is kept beside it.
    if (versions.size > 2) versions.delete([...versions.keys()][2]);
    answers.set(
      question,
      versions.set(isTarget ? sha256 : undefined, { ...message.r, invalidate: false }),
    );
    notice(message.r);
  }
  for (const listener of listeners) listener(message);
}

/**
 * Answers a call as the main process would.
 * @param {any} call
 * @param {unknown} result
 */
function answer(call, result) {
  defer(() => receive({ t: "s", i: call.i, r: result }));
}

/** @param {any} call */
function fetchModule(call) {
  const [url, importer, environment, options] = call.a;
  const question = `${environment} ${url} ${url.startsWith("/") ? "" : importer}`;
  const known = answers.get(question)?.get(wanted.hashes[targetOf.get(question)]);
  if (known) {
    notice(known);
    answer(call, { ...known });
    return;
  }
  pendingFetches.set(call.i, question);
  send({ ...call, a: [url, importer, environment, { ...options, cached: false }] });
}

/** @param {any} message */
function post(message) {
  if (message.m === "onQueued") traces ??= new Traces();
  if (message.m === "fetch") fetchModule(message);
  else if (message.m === "fetchWarmModules") answer(message, null);
  // A bail ends this file alone. The main process would end the worker too.
  else if (message.m === "getCountOfFailedTests") answer(message, 0);
  else if (message.m === "onCancel") answer(message, undefined);
  // Nobody shows it, and between two files nobody would answer.
  else if (message.m === "onUserConsoleLog") answer(message, undefined);
  else if (message.type === "testfileFinished") finish(message);
  else send(message);
}

/** @param {any} message */
function finish(message) {
  usesPackages ||= Boolean(traces?.requiredPackages());
  if (usesPackages && holdsPackages) events.emit({ event: "tainted" });
  holdsPackages ||= usesPackages;
  send({ ...message, spent: spent || !traces || traces.found() });
}

/**
 * @param {any} state
 * @param {unknown} telemetry
 */
async function runTests(state, telemetry) {
  wanted = state.ctx.wanted;
  usesPackages = false;
  spent = state.ctx.environment.name !== "node";
  state.config.bail = Number(wanted.bail);
  state.config.testNamePattern = wanted.pattern ? new RegExp(wanted.pattern) : ownPattern;
  try {
    await runBaseTests("run", state, telemetry);
  } finally {
    for (const module of state.evaluatedModules.idToModuleMap.values())
      if (!isVitest(module.id)) state.evaluatedModules.invalidateModule(module);
  }
}

/** @type {RegExp | undefined} */
let ownPattern;

process.on("message", receive);
process.on("disconnect", () => exit());
init({
  post,
  onModuleRunner: noticeImports,
  on: (/** @type {Function} */ listener) => listeners.add(listener),
  off: (/** @type {Function} */ listener) => listeners.delete(listener),
  setup(/** @type {any} */ context) {
    ownPattern = context.config.testNamePattern;
    return setupEnvironment(context);
  },
  runTests,
});
