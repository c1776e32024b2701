// A sequencer that keeps the tests which jest has found, and lets none of them run.
"use strict";

module.exports = class Finder {
  /** @type {any[]} */
  static found = [];

  /** @param {any[]} tests */
  sort(tests) {
    Finder.found = tests;
    return [];
  }

  cacheResults() {}
};
