// What a probe calls where the runner does not listen. Only its text is used, in the probed file.
"use strict";

/** @param {string} hits */
module.exports = function (hits) {
  const builtIn = Reflect.get(process, "getBuiltinModule");
  const fs = builtIn ? builtIn("fs") : require("fs");
  const quietUntil = new Map();
  return function (/** @type {number} */ number) {
    if (Date.now() <= quietUntil.get(number)) return;
    quietUntil.set(number, Date.now() + 1);
    fs.appendFileSync(hits, String(number).padStart(7) + "\n");
  };
};
