// jest, kept alive. It gives each test file a context of its own, as it does in a cold run.
// Usage: node server.cjs PATH/TO/jest.js OPTION...
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const vm = require("node:vm");

const events = require("../common/events.cjs");
const Finder = require("./finder.cjs");
const { following } = require("./follow.cjs");
const { guardRuntime } = require("./runtime.cjs");
const { sharingScripts } = require("./scripts.cjs");

const KNOWN_VERSIONS = /^(29|30)\./;
/** The parts of jest that are known to carry nothing from one file to the next. */
const TRANSFORMERS = /\/(babel-jest|@swc\/jest)\//;
const ENVIRONMENTS = /\/jest-environment-(node|jsdom)\//;

const fromJest = createRequire(fs.realpathSync(process.argv[2]));
const targets = new Set(events.targets());

// jest reads a source to make its cache key, so this sees what each run is made from.
const { readFileSync } = fs;
fs.readFileSync = /** @type {any} */ (
  (/** @type {any} */ path, /** @type {any} */ options) => {
    const content = readFileSync(path, options);
    if (targets.has(path))
      events.emit({ event: "loaded", file: path, sha256: events.sha256(content) });
    return content;
  }
);

function loadsTarget() {
  return Object.keys(require.cache).some((path) => targets.has(path));
}

/** @param {any} config One project's. */
function obstacle(config) {
  if (config.globalSetup || config.globalTeardown)
    return "the project has a globalSetup or a globalTeardown";
  const transformers = config.transform.map((/** @type {string[]} */ [, path]) => path);
  const other =
    transformers.find((/** @type {string} */ path) => !TRANSFORMERS.test(path)) ??
    (ENVIRONMENTS.test(config.testEnvironment) ? undefined : config.testEnvironment) ??
    (/\/jest-circus\//.test(config.testRunner) ? undefined : config.testRunner) ??
    config.resolver ??
    config.runtime;
  const name = other?.replace(/.*\/node_modules\/((@[^/]+\/)?[^/]+).*/, "$1");
  return name && `${name} may remember what an earlier run gave it`;
}

async function main() {
  const { version } = fromJest("../package.json");
  if (!KNOWN_VERSIONS.test(version)) return `mutate has no shortcut for jest ${version}`;
  process.env.NODE_ENV ??= "test";
  const cli = fromJest.resolve("jest-cli");
  const { buildArgv } = require(version < "30" ? cli.replace(/index\.js$/, "run.js") : cli);
  const { createTestScheduler, runCLI } = fromJest("@jest/core");
  const { readConfigs } = createRequire(fromJest.resolve("@jest/core"))("jest-config");
  process.argv.splice(1, 1);
  const argv = {
    ...(await buildArgv(process.argv.slice(2))),
    runInBand: true,
    passWithNoTests: true,
  };
  const projects = argv.projects ?? [process.cwd()];
  const { globalConfig, configs } = await readConfigs(argv, projects);
  const why = [{ ...configs[0], ...globalConfig }, ...configs].map(obstacle).find(Boolean);
  if (why) return why;
  if (loadsTarget()) return "jest's config loads a target";
  if ("SourceTextModule" in vm) return "the project loads ES modules natively";

  const fromRunner = createRequire(fromJest.resolve("@jest/core"));
  const usage = guardRuntime(following(sharingScripts(fromRunner("jest-runtime").default)));
  const finding = {
    ...argv,
    runtime: require.resolve("./runtime.cjs"),
    testSequencer: require.resolve("./finder.cjs"),
    _: events.readRequest().files.map((file) => `^${events.escape(file)}(/|$)`),
  };
  const settings = (await runCLI(finding, projects)).globalConfig;
  const { TestWatcher } = fromRunner("jest-watcher");
  let isReused = false;
  events.serve(async (request) => {
    const rank = (/** @type {any} */ test) => events.rank(request, test.path);
    let passed = true;
    for (const test of Finder.found
      .filter((each) => rank(each) >= 0)
      .sort((a, b) => rank(a) - rank(b))) {
      const testNamePattern = events.namePattern(request, test.path) ?? settings.testNamePattern;
      const scheduler = await createTestScheduler(
        { ...settings, testNamePattern },
        { firstRun: true },
      );
      const results = await scheduler.scheduleTests(
        [test],
        new TestWatcher({ isWatchMode: false }),
      );
      passed &&= results.success;
      if (request.bail && !passed) break;
    }
    events.emit({ event: "end" });
    const used = usage.unlisted ?? (loadsTarget() ? "a target outside its tests" : undefined);
    if (used && isReused) events.emit({ event: "tainted", message: used });
    const spent = used || !usage.guard.holds();
    if (used) events.log(`mutate: the tests use ${used}, so the next run has a new process`);
    isReused = true;
    return `${passed ? 0 : 1}${spent ? " spent" : ""}`;
  });
  return undefined;
}

main().then((refusal) => refusal && events.reply(refusal));
