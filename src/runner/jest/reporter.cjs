"use strict";

const events = require("../common/events.cjs");

/** jest calls a skipped test pending. @type {Record<string, string>} */
const STATUSES = { passed: "passed", failed: "failed" };

/** @param {any} result jest's result for one file. */
function failureEvent({ testExecError, testResults, testFilePath, failureMessage }) {
  const text = String(testExecError.message || failureMessage);
  if (/jest worker process|child process exceptions|Jest worker encountered/i.test(text))
    return { event: "crash" };
  if (/must contain at least one test/.test(text)) return { event: "began" };
  // A syntax error comes after a page of advice.
  const message = /^.*\w*Error: .*$/m.exec(text)?.[0] ?? text;
  return { event: testResults.length ? "outside" : "unloadable", file: testFilePath, message };
}

module.exports = class Reporter {
  /** Files that have begun, and have no result yet. */
  #running = new Set();

  /** @param {any} config */
  constructor(config) {
    const { version } = require(
      require.resolve("jest/package.json", { paths: [config.rootDir, process.argv[1]] }),
    );
    events.emit({ event: "version", message: version });
    process.once("exit", this.#atExit);
  }

  /** Code that ends the process ends jest with it, and that is no failure to load. */
  #atExit = () => {
    if (this.#running.size) events.emit({ event: "crash" });
  };

  /** @param {any} test */
  onTestFileStart(test) {
    this.#running.add(test.path);
  }

  /**
   * @param {any} test
   * @param {any} result
   */
  onTestFileResult(test, result) {
    this.#running.delete(test.path);
    events.emitAll(
      result.testResults.map((/** @type {any} */ each) => ({
        event: "test",
        file: test.path,
        project: test.context.config.displayName?.name,
        name: each.fullName,
        status: STATUSES[each.status] ?? "skipped",
        retried: each.invocations > 1,
        seconds: (each.duration ?? 0) / 1000,
        message: each.failureMessages[0],
      })),
    );
    if (result.testExecError) events.emit(failureEvent(result));
  }

  onRunComplete() {
    process.off("exit", this.#atExit);
    // A server runs one file at a time, and says when that was the last.
    if (!events.isServed) events.emit({ event: "end" });
  }
};
