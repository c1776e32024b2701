// Loaded before a test file, in a run that has probes. It tells the listener which test node is at.
"use strict";

const { isMainThread } = require("node:worker_threads");

function follow() {
  const request = require("../common/events.cjs").readRequest();
  const file = process.argv[1];
  const listener =
    request.files.includes(file) &&
    require("../common/listener.cjs").listen(globalThis, request, { file });
  if (!listener) return;
  const { afterEach, beforeEach } = require("node:test");
  /** The full names of the tests that have begun, each inside the last. @type {string[]} */
  const open = [];
  let overlaps = false;
  const enter = () =>
    listener.enter({ file, name: overlaps ? undefined : open.at(-1)?.replaceAll(" > ", " ") });
  beforeEach((/** @type {any} */ { fullName }) => {
    overlaps ||= !fullName || (open.length > 0 && !fullName.startsWith(`${open.at(-1)} > `));
    open.push(fullName);
    enter();
  });
  afterEach(() => (open.pop(), enter()));
  process.once("exit", listener.end);
}

// Node hands its options on to the processes and threads that tests start.
if (isMainThread && process.env.MUTATE_REQUEST && !process.execArgv.includes("--test")) follow();
