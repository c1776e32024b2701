// Follows jest from test to test: for the listener, and to stop at a failure.
"use strict";

const events = require("../common/events.cjs");
const { listen } = require("../common/listener.cjs");

/** @param {any} node A test, or a `describe`. */
function nameOf(node) {
  const titles = [];
  for (; node.parent; node = node.parent) titles.unshift(node.name);
  return titles.join(" ") || undefined;
}

/**
 * @param {any} environment
 * @param {events.Request} request
 * @param {string} file
 */
function follow(environment, request, file) {
  const listener = listen(environment.global, request, { file });
  if (!listener) return;
  const { handleTestEvent, teardown } = environment;
  // Concurrent tests overlap, so nothing tells them apart.
  let overlaps = false;
  environment.handleTestEvent = (/** @type {any} */ event, /** @type {any} */ state) => {
    const { name, test, describeBlock } = event;
    overlaps ||= event.concurrent;
    const group =
      name === "test_done"
        ? test.parent
        : name === "run_describe_finish"
          ? describeBlock.parent
          : describeBlock;
    if (name === "test_start" && !overlaps) listener.enter({ file, name: nameOf(test) });
    else if (/^(test_done|run_describe_)/.test(name))
      listener.enter({ file, name: group && !overlaps ? nameOf(group) : undefined, group: true });
    return handleTestEvent?.call(environment, event, state);
  };
  environment.teardown = () => (listener.end(), teardown.call(environment));
}

/**
 * jest's own `bail` would go on to the end of the file.
 * @param {any} environment
 */
function skipAfterFailure(environment) {
  const { handleTestEvent } = environment;
  let hasFailed = false;
  environment.handleTestEvent = (/** @type {any} */ event, /** @type {any} */ state) => {
    const retries = environment.global[Symbol.for("RETRY_TIMES")];
    if (event.name === "test_done" && event.test.errors.length && !retries) hasFailed = true;
    if (event.name === "test_start" && hasFailed) event.test.mode = "skip";
    return handleTestEvent?.call(environment, event, state);
  };
}

/**
 * jest makes a runtime for each file, before any of the project's code runs.
 * @param {any} Runtime
 */
function following(Runtime) {
  return class extends Runtime {
    /** @param {any[]} args */
    constructor(...args) {
      super(...args);
      const request = events.readRequest();
      follow(args[1], request, args[6]);
      if (request.bail) skipAfterFailure(args[1]);
    }
  };
}

module.exports = { following };
