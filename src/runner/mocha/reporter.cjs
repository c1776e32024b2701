"use strict";

const events = require("../common/events.cjs");
const { listen } = require("../common/listener.cjs");

// mocha loads its reporter before the test files.
const listener = listen(globalThis, events.readRequest(), {});

/**
 * Tells the listener which test mocha is at. The hooks for each test count as that test.
 * @param {any} runner
 */
function follow(runner) {
  const enterSuite = (/** @type {any} */ suite) =>
    listener?.enter(suite.root ? {} : { file: suite.file, name: suite.fullTitle(), group: true });
  runner.on("test", (/** @type {any} */ test) =>
    listener?.enter({ file: test.file, name: test.fullTitle() }),
  );
  runner.on(
    "hook",
    (/** @type {any} */ hook) => /^"\w+ all"/.test(hook.title) && enterSuite(hook.parent),
  );
  runner.on("end", () => (listener?.enter({}), listener?.end()));
}

/**
 * mocha adds the files of its config to those that it is given, so the request is applied here.
 * @param {any} suite
 * @param {(test: any) => boolean} wanted
 */
function prune(suite, wanted) {
  suite.tests = suite.tests.filter(wanted);
  suite.suites = suite.suites.filter((/** @type {any} */ inner) => prune(inner, wanted));
  return suite.tests.length + suite.suites.length > 0;
}

/** @param {any} runner */
module.exports = function Reporter(runner) {
  const request = events.readRequest();
  const names = request.tests && new Set(request.tests.map(({ file, name }) => `${file} ${name}`));
  prune(
    runner.suite,
    (test) =>
      events.rank(request, test.file ?? "") >= 0 &&
      (!names || names.has(`${test.file} ${test.fullTitle()}`)),
  );
  const { version } = require(
    require.resolve("mocha/package.json", { paths: [".", process.argv[1]] }),
  );
  events.emit({ event: "version", message: version });

  // A retry is another object, so a test is known by how many first tries have come before it.
  let firstTries = 0;
  const ids = new WeakMap();
  const report =
    (/** @type {string} */ status) => (/** @type {any} */ test, /** @type {any} */ error) => {
      const message = error && events.describe(error);
      if (message) console.error(`${test.fullTitle()}\n${error.stack ?? message}`);
      if (test.type !== "test") {
        events.emit({ event: "outside", message: `${test.title}: ${message}` });
        return;
      }
      const retried = test.currentRetry() > 0;
      if (!ids.has(test)) ids.set(test, String(retried ? firstTries : ++firstTries));
      const seconds = (test.duration ?? 0) / 1000;
      events.emit({
        event: "test",
        id: ids.get(test),
        file: test.file,
        name: test.fullTitle(),
        status,
        retried,
        seconds,
        message,
      });
    };
  if (request.watch === "traced" && runner.isParallelMode?.()) {
    events.emit({ event: "untraceable", message: "the project runs its tests in parallel" });
    process.exit(1);
  }
  follow(runner);
  if (request.bail)
    runner.on("fail", (/** @type {any} */ { type }) => type === "test" && runner.abort());
  runner.on("start", () => events.emit({ event: "began" }));
  runner.on("test", report("running"));
  runner.on("pass", report("passed"));
  runner.on("fail", report("failed"));
  runner.on("pending", report("skipped"));
  runner.on("end", () => events.emit({ event: "end" }));
  process.on("unhandledRejection", (error) =>
    events.emit({ event: "outside", message: events.describe(error) }),
  );
};
