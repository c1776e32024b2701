// Tells the listener which test a vitest worker is at.
"use strict";

const { listen } = require("../common/listener.cjs");

/**
 * @param {any} task A file, a suite or a test.
 * @param {string} file
 */
function scopeOf(task, file) {
  const titles = [];
  for (let node = task; node && !node.filepath; node = node.suite) titles.unshift(node.name);
  if (!titles.length) return { file };
  return { file, name: titles.join(" "), group: task.type === "suite" };
}

/**
 * Until the file in hand ends.
 * @param {any} global
 * @param {import("../common/events.cjs").Watching} request
 * @param {string} file
 */
function follow(global, request, file) {
  const listener = listen(global, request, { file });
  if (!listener) return;
  const state = global.__vitest_worker__;
  let { current } = state;
  // Concurrent tests overlap, so nothing tells them apart.
  let overlaps = false;
  Object.defineProperty(state, "current", {
    configurable: true,
    get: () => current,
    set(task) {
      current = task;
      overlaps ||= task?.concurrent;
      if (task) {
        listener.enter(overlaps ? { file } : scopeOf(task, file));
      } else {
        delete state.current;
        listener.end();
      }
    },
  });
}

module.exports = { follow };
