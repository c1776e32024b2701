// vitest, kept alive. Usage: node server.mjs PATH/TO/vitest.mjs OPTION...
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

import events from "../common/events.cjs";
import { Pool } from "./pool.mjs";
import { Events, setUpListening, sharesModules } from "./reporter.mjs";
import { Transforms } from "./transforms.mjs";

const KNOWN_VERSIONS = /^(3\.[012]|4\.[01]|5\.[01])\./;
/** Plugins that make each module from its own text alone, and remember nothing of another. */
const STATELESS_PLUGINS =
  /^(vite(?!:vue)|vitest|builtin|native):|^(alias|vitest|vite-tsconfig-paths)$/;

const dist = join(dirname(realpathSync(process.argv[2])), "dist");
const api = await import(pathToFileURL(join(dist, "node.js")).href);
/** vitest 3 has no way to plug in a worker, so there each file gets a new one of its own. */
const hasOwnWorkers = api.version < "4";
const transforms = new Transforms(hasOwnWorkers);
const pool = new Pool(
  (options) => {
    const worker = new api.ForksPoolWorker(options);
    worker.env = { ...worker.env, MUTATE_VITEST: dist };
    return worker;
  },
  (id) => transforms.hashes.get(id),
);
/** The targets that were not clean in the last run. @type {string[]} */
let lastPlanted = [];

/**
 * What a worker that lasts could not do as this project's own workers do it.
 * @param {any} project
 */
function obstacle(project) {
  const { config, vite } = project;
  if (config.globalSetup.length) return "the project has a globalSetup, which runs only once";
  if (sharesModules(project)) return "the project's test files share their modules";
  if (
    !["forks", "threads"].includes(config.pool) ||
    config.browser.enabled ||
    config.typecheck.enabled
  )
    return "the project uses a pool of another kind";
  if (config.experimental?.viteModuleRunner === false) return "the project loads modules natively";
  if (events.targets().some((target) => vite.config.configFileDependencies.includes(target)))
    return "vitest's config imports a target";
  const other = vite.config.plugins.find(
    (/** @type {any} */ { name }) => !STATELESS_PLUGINS.test(name),
  );
  return other && `the plugin ${other.name} may remember what an earlier run gave it`;
}

/**
 * Tells vitest 3 what a lasting worker is told by its task.
 * @param {any} vitest
 * @param {any} specification
 * @param {events.Request} request
 * @param {string[]} changed
 */
function instruct(vitest, { project, moduleId }, request, changed) {
  const pattern = events.namePattern(request, moduleId);
  vitest.configOverride.testNamePattern = pattern
    ? new RegExp(pattern)
    : vitest.config.testNamePattern;
  project.config.bail = vitest.config.bail = Number(request.bail);
  setUpListening(project, request);
  const { fetchCache, fetchCaches } = project.vitenode;
  for (const cache of [fetchCache, fetchCaches.ssr, fetchCaches.web])
    for (const file of changed) cache.delete(file);
  pool.ranUnguarded = true;
}

/**
 * @param {any} vitest
 * @param {any[]} found
 * @param {Events} reporter
 * @param {ReturnType<typeof events.readRequest>} request
 */
async function run(vitest, found, reporter, request) {
  const written = transforms.beginRun(pool.ranUnguarded);
  if (written.length) await pool.retireAll();
  pool.ranUnguarded = false;
  const changed = [...written, ...lastPlanted, ...request.planted];
  for (const each of changed) vitest.invalidateFile(each);
  lastPlanted = request.planted;
  const planted = Object.fromEntries(
    request.planted.map((file) => [file, events.sha256(readFileSync(file))]),
  );
  const { bail, watch, patience, hits } = request;
  const task = { planted, bail, watching: { watch, patience, hits } };
  const rank = (/** @type {any} */ specification) => events.rank(request, specification.moduleId);
  const chosen = found.filter((each) => rank(each) >= 0).sort((a, b) => rank(a) - rank(b));
  reporter.failed = false;
  for (const specification of chosen) {
    const file = specification.moduleId;
    pool.task = { ...task, file, pattern: events.namePattern(request, file) };
    if (hasOwnWorkers)
      for (const project of vitest.projects)
        instruct(vitest, { project, moduleId: file }, request, changed);
    await vitest.runTestSpecifications([specification]);
    if (request.bail && reporter.failed) break;
  }
  const stale = pool.ranUnguarded && transforms.findStale();
  if (stale) events.emit({ event: "tainted", message: `${stale}, which the run wrote` });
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
    ...(hasOwnWorkers && { fileParallelism: false }),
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
    if (hasOwnWorkers)
      project.tmpDir = join(dirname(events.readRequest().report), "vitest-modules");
    else Object.assign(project.config, { pool: "mutate", poolRunner: pool });
    for (const environment of Object.values(project.vite.environments ?? [project.vite]))
      transforms.follow(environment);
  }
  await (vitest.standalone ?? vitest.init).call(vitest);
  const found = await vitest.globTestSpecifications(events.readRequest().files);
  events.serve((request) => run(vitest, found, reporter, request));
  return undefined;
}

const refusal = await main();
if (refusal) events.reply(refusal);
