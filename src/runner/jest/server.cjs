// jest, kept alive. It gives each test file a context of its own, as it does in a cold run.
// Usage: node server.cjs PATH/TO/jest.js OPTION...
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");

const events = require("../common/events.cjs");
const { OPEN_MODULES, Watch } = require("../common/watch.cjs");

const KNOWN_VERSIONS = /^(29|30)\./;

const fromJest = createRequire(fs.realpathSync(process.argv[2]));
const { targets } = events.readRequest();

// jest reads a source to make its cache key, so this sees what each run is made from.
const { readFileSync } = fs;
fs.readFileSync = /** @type {any} */ (
  (/** @type {any} */ path, /** @type {any} */ options) => {
    const content = readFileSync(path, options);
    if (targets.includes(path))
      events.emit({ event: "loaded", file: path, sha256: events.sha256(content) });
    return content;
  }
);

/** What a test can change outside its context. Each context has a `process` of its own. */
function watchShared() {
  const names = [...OPEN_MODULES, "dns", "http", "https", "net", "stream", "tls"];
  const modules = names.filter((name) => name !== "process").map((name) => require(name));
  const watch = new Watch();
  for (const module of modules) watch.addModule(module);
  return watch;
}

async function main() {
  const { version } = fromJest("../package.json");
  if (!KNOWN_VERSIONS.test(version)) return `mutate has no shortcut for jest ${version}`;
  process.env.NODE_ENV ??= "test";
  const { buildArgv } = fromJest("jest-cli");
  const { runCLI } = fromJest("@jest/core");
  const { readConfigs } = createRequire(fromJest.resolve("@jest/core"))("jest-config");
  process.argv.splice(1, 1);
  const argv = {
    ...(await buildArgv(process.argv.slice(2))),
    runInBand: true,
    passWithNoTests: true,
  };
  const projects = argv.projects ?? [process.cwd()];
  const { globalConfig, configs } = await readConfigs(argv, projects);
  if ([globalConfig, ...configs].some((config) => config.globalSetup || config.globalTeardown))
    return "the project has a globalSetup or a globalTeardown";
  if (targets.some((target) => target in require.cache)) return "jest's config loads a target";

  const watch = watchShared();
  events.serve(async (request) => {
    const options = {
      ...argv,
      testNamePattern: events.namePattern(request) ?? argv.testNamePattern,
    };
    const patterns = request.files.map(
      (file) => `^${file.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(/|$)`,
    );
    let passed = true;
    for (const batch of request.bail ? [patterns.slice(0, 1), patterns.slice(1)] : [patterns])
      if (batch.length && passed)
        passed = (await runCLI({ ...options, _: batch }, projects)).results.success;
    const spent = !watch.holds() || targets.some((target) => target in require.cache);
    if (spent) events.emit({ event: "tainted" });
    return `${passed ? 0 : 1}${spent ? " spent" : ""}`;
  });
  return undefined;
}

main().then((refusal) => refusal && events.reply(refusal));
