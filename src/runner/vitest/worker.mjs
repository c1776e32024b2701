// A vitest worker that can outlive its test files, each of which gets fresh modules. It is guarded:
// before a file uses anything beyond the allow-list, it exits, and the server starts that file
// again in a worker that is new, has no guard, and serves no other.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import events from "../common/events.cjs";
import { Guard } from "../common/guard.cjs";
import { follow } from "./follow.cjs";
import { Packages } from "./packages.mjs";
import { EXIT_UNLISTED } from "./protocol.mjs";

/** The parts of vitest's own interface that leave nothing for the next file. */
const OF_VI = /^(fn|spyOn|mocked|isMockFunction|(clear|reset|restore)AllMocks)$/;
const NOT_OF_EXPECT = ["extend", "addEqualityTesters", "addSnapshotSerializer", "setState"];

const dist = process.env.MUTATE_VITEST ?? "";
const { init, runBaseTests, setupEnvironment } = await import(
  pathToFileURL(join(dist, "worker.js")).href
);
const { env, reallyExit } = /** @type {any} */ (process);
const send = /** @type {Function} */ (process.send).bind(process);
const defer = queueMicrotask;
const isVitest = (/** @type {string} */ path) => /\/vitest\/dist\/|\/@vitest\//.test(path);

/** @type {Set<Function>} */
const listeners = new Set();
/** Answers to `fetch`, by question: that for the clean file, and that for its latest mutant. */
const answers = new Map();
const pendingFetches = new Map();
/** @type {import("./protocol.mjs").Task} */
let task;
/** @type {Guard | undefined} */
let guard;
/** @type {Packages | undefined} */
let packages;
/** @type {Record<string, string | undefined>} */
let firstEnv = {};
/** The evaluator whose imports are checked. @type {unknown} */
let checked;
/** @type {RegExp | undefined} */
let ownPattern;

function startGuard() {
  const started = new Guard((what) => {
    events.log(`mutate: the tests use ${what}, so this file runs in a new worker`);
    reallyExit(EXIT_UNLISTED);
  });
  const { chai, expect, vi } = Reflect.get(globalThis, "__vitest_index__");
  const ownApi = task.globals ? Object.keys(Reflect.get(globalThis, "__vitest_index__")) : [];
  const names = Object.getOwnPropertyNames(globalThis).filter((name) => !ownApi.includes(name));
  started.trapGlobals(globalThis, names);
  started.trap(
    vi,
    Object.keys(vi).filter((key) => !OF_VI.test(key)),
  );
  started.trap(expect, NOT_OF_EXPECT);
  packages = new Packages(started);
  started.followTimers();
  started.watchGlobals();
  for (const shared of [expect, vi]) started.watch.addShallow(shared);
  for (const shared of [chai.Assertion, chai.assert, chai.config]) started.watch.add(shared);
  firstEnv = { ...env };
  return started;
}

/** @param {any} runner vitest's module runner, which hands Node what it does not run itself. */
function checkImports({ evaluator }) {
  if (evaluator === checked) return;
  checked = evaluator;
  const runExternalModule = evaluator.runExternalModule.bind(evaluator);
  evaluator.runExternalModule = async (/** @type {string} */ id) => {
    const own = !isVitest(id) && packages?.import(id, evaluator.options.interopDefault !== false);
    return own || runExternalModule(id);
  };
}

/** @param {any} module The answer to a `fetch`. */
function notice(module) {
  if (module.id && !isVitest(module.id)) guard?.project.add(module.id).add(module.file);
  if (module.sha256) events.emit({ event: "loaded", file: module.file, sha256: module.sha256 });
  // Vite parses all that it serves.
  if (module.sha256 && task?.planted[module.file]) events.emit({ event: "parsed" });
}

/** @param {any} message */
function receive(message) {
  const question = pendingFetches.get(message.i);
  if (question && pendingFetches.delete(message.i) && message.r) {
    const module = { ...message.r, invalidate: false };
    const mutant = task?.planted[module.file];
    const version = mutant ? { mutant, mutated: module } : { clean: module };
    answers.set(question, { ...answers.get(question), file: module.file, ...version });
    notice(module);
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

/** @param {string} question */
function recall(question) {
  const known = answers.get(question);
  const mutant = task?.planted[known?.file];
  if (!mutant) return known?.clean;
  return known.mutant === mutant ? known.mutated : undefined;
}

/** @param {any} call */
function fetchModule(call) {
  const [url, importer, environment, options] = call.a;
  const question = `${environment} ${url} ${url.startsWith("/") ? "" : importer}`;
  const known = recall(question);
  if (known) {
    notice(known);
    answer(call, { ...known });
    return;
  }
  pendingFetches.set(call.i, question);
  send({ ...call, a: [url, importer, environment, { ...options, cached: false }] });
}

/** Puts the environment back, and returns whether the worker can serve another file. */
function isAsGoodAsNew() {
  if (!guard) return false;
  packages?.forget();
  for (const name of Object.keys(env)) if (!(name in firstEnv)) delete env[name];
  for (const [name, value] of Object.entries(firstEnv)) if (env[name] !== value) env[name] = value;
  return guard.holds();
}

/** @param {any} message */
function post(message) {
  if (message.m === "onQueued" && task.guarded) guard ??= startGuard();
  if (message.m === "onQueued") follow(globalThis, task.watching, task.file);
  if (message.m === "fetch") fetchModule(message);
  else if (message.m === "fetchWarmModules") answer(message, null);
  // A bail ends this file alone. The main process would end the worker too.
  else if (message.m === "getCountOfFailedTests") answer(message, 0);
  else if (message.m === "onCancel") answer(message, undefined);
  // Nobody shows it, and between two files nobody would answer.
  else if (message.m === "onUserConsoleLog") answer(message, undefined);
  else if (message.type === "testfileFinished") send({ ...message, spent: !isAsGoodAsNew() });
  else send(message);
}

/**
 * @param {any} state
 * @param {unknown} telemetry
 */
async function runTests(state, telemetry) {
  task = state.ctx.task;
  state.config.bail = Number(task.bail);
  state.config.testNamePattern = task.pattern ? new RegExp(task.pattern) : ownPattern;
  try {
    await runBaseTests("run", state, telemetry);
  } finally {
    for (const module of state.evaluatedModules.idToModuleMap.values())
      if (!isVitest(module.id)) state.evaluatedModules.invalidateModule(module);
  }
}

process.on("message", receive);
process.on("disconnect", () => reallyExit(0));
init({
  post,
  onModuleRunner: checkImports,
  on: (/** @type {Function} */ listener) => listeners.add(listener),
  off: (/** @type {Function} */ listener) => listeners.delete(listener),
  setup(/** @type {any} */ context) {
    ownPattern = context.config.testNamePattern;
    return setupEnvironment(context);
  },
  runTests,
});
