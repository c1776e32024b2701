// vitest, kept alive. Usage: node server.mjs PATH/TO/vitest.mjs OPTION...
import { EventEmitter } from "node:events";
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import events from "../common/events.cjs";
import { Splicer, unpack } from "./splicer.mjs";
import { Events } from "./reporter.mjs";

const KNOWN_VERSIONS = /^(4\.[01]|5\.[01])\./;

const dist = join(dirname(realpathSync(process.argv[2])), "dist");
const api = await import(pathToFileURL(join(dist, "node.js")).href);
const { targets } = events.readRequest();

/** What the next worker's run needs to know beside vitest's own message. */
let wanted = {};
/** The hash of the text that each module of a target was last made from. */
const transformed = new Map();
/** A live worker for each project and environment. */
const workers = new Map();

/**
 * No event shows a stack, and vitest would read every file on it for a source map.
 * @param {[string, {errors?: any[]} | undefined][]} updates
 */
function dropStacks(updates) {
  for (const error of updates.flatMap(([, result]) => result?.errors ?? []))
    if (Object(error) === error) error.stacks = [];
}

/** vitest starts and stops a worker for each file. This one only seems to stop. */
class LastingWorker extends EventEmitter {
  name = "mutate";

  /** @param {any} options */
  constructor(options) {
    super();
    this.options = options;
    this.key = JSON.stringify([options.project.name, options.environment]);
  }

  async start() {
    this.process = workers.get(this.key) ?? (await this.launch());
    this.process.owner = this;
  }

  async launch() {
    const worker = new api.ForksPoolWorker(this.options);
    worker.entrypoint = fileURLToPath(new URL("worker.mjs", import.meta.url));
    worker.env = { ...worker.env, MUTATE_VITEST: dist };
    await worker.start();
    worker.on("message", (/** @type {any} */ message) => {
      if (message.spent) workers.delete(this.key);
      if (message.m === "onTaskUpdate") dropStacks(message.a[0]);
      worker.owner.emit("message", message);
    });
    worker.on("exit", () => {
      if (workers.get(this.key) === worker) workers.delete(this.key);
      worker.owner.emit("exit");
    });
    workers.set(this.key, worker);
    return worker;
  }

  /** @param {any} message */
  send(message) {
    const type = message.__vitest_worker_request__ && message.type;
    if (type === "stop" || (type === "start" && this.process.begun)) {
      const answer = {
        __vitest_worker_response__: true,
        type: type === "stop" ? "stopped" : "started",
      };
      queueMicrotask(() => this.emit("message", answer));
      return;
    }
    this.process.begun = true;
    if (type === "run") message.context.wanted = wanted;
    if (message.r?.code !== undefined) {
      message.r.sha256 = transformed.get(message.r.id);
      message.r.code = unpack(message.r.code);
    }
    this.process.send(message);
  }

  async stop() {
    if (workers.get(this.key) !== this.process) await this.process.stop();
  }

  /** @param {unknown} message */
  deserialize(message) {
    return message;
  }
}

/**
 * What a worker that lasts could not do as this project's own workers do it.
 * @param {any} project
 */
function obstacle({ config, vite }) {
  if (config.globalSetup.length) return "the project has a globalSetup, which runs only once";
  if (!config.isolate) return "the project's test files share their modules";
  if (
    !["forks", "threads"].includes(config.pool) ||
    config.browser.enabled ||
    config.typecheck.enabled
  )
    return "the project uses a pool of another kind";
  if (config.experimental.viteModuleRunner === false) return "the project loads modules natively";
  if (targets.some((target) => vite.config.configFileDependencies.includes(target)))
    return "vitest's config imports a target";
  return undefined;
}

/**
 * @param {any} vite
 * @param {any} environment
 */
function watchTransforms(vite, { pluginContainer }) {
  // A source map is half the cost of a transform, and only places the lines of a stack trace.
  const map = { mappings: "" };
  const make = async (/** @type {string} */ code) => (await vite.ssrTransform(code, map, "")).code;
  const splicers = new Map(targets.map((file) => [file, new Splicer(make, api.parseAst)]));
  const transform = pluginContainer.transform.bind(pluginContainer);
  pluginContainer.transform = async (
    /** @type {string} */ code,
    /** @type {string} */ id,
    /** @type {any} */ options,
  ) => {
    const splicer = splicers.get(id);
    if (!splicer) return transform(code, id, options);
    transformed.set(id, events.sha256(code));
    const result = await transform(code, id, options);
    return { ...result, map, code: await splicer.pack(result.code) };
  };
}

/**
 * @param {any} vitest
 * @param {any[]} found
 * @param {Events} reporter
 * @param {ReturnType<typeof events.readRequest>} request
 */
async function run(vitest, found, reporter, request) {
  const hashes = Object.fromEntries(
    targets.map((file) => [file, events.sha256(readFileSync(file))]),
  );
  for (const file of targets) vitest.invalidateFile(file);
  wanted = { hashes, bail: request.bail, pattern: events.namePattern(request) };
  const rank = (/** @type {any} */ specification) => events.rank(request, specification.moduleId);
  const chosen = found.filter((each) => rank(each) >= 0).sort((a, b) => rank(a) - rank(b));
  reporter.failed = false;
  for (const specification of chosen) {
    await vitest.runTestSpecifications([specification]);
    if (request.bail && reporter.failed) break;
  }
  events.emit({ event: "end" });
  return `0 ${readFileSync(`/proc/self/task/${process.pid}/children`, "utf8")}`;
}

async function main() {
  if (!KNOWN_VERSIONS.test(api.version)) return `mutate has no shortcut for vitest ${api.version}`;
  Object.assign(process.env, {
    TEST: "true",
    VITEST: "true",
    NODE_ENV: process.env.NODE_ENV ?? "test",
  });
  const reporter = new Events();
  const { options } = api.parseCLI(["vitest", "run", ...process.argv.slice(3)]);
  const settings = {
    ...options,
    run: true,
    watch: false,
    bail: 0,
    fsModuleCache: false,
    reporters: [reporter],
  };
  const vitest = await (api.version < "5"
    ? api.createVitest("test", settings)
    : api.createVitest(settings));
  const why = vitest.config.globalSetup.length
    ? obstacle(vitest.getRootProject())
    : vitest.projects.map(obstacle).find(Boolean);
  if (why) return why;
  for (const project of vitest.projects) {
    project.config.pool = "mutate";
    project.config.poolRunner = {
      name: "mutate",
      createPoolWorker: (/** @type {any} */ each) => new LastingWorker(each),
    };
    for (const environment of Object.values(project.vite.environments))
      watchTransforms(project.vite, environment);
  }
  await (vitest.standalone ?? vitest.init).call(vitest);
  const found = await vitest.globTestSpecifications(events.readRequest().files);
  events.serve((request) => run(vitest, found, reporter, request));
  return undefined;
}

const refusal = await main();
if (refusal) events.reply(refusal);
