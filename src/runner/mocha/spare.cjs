// Loads mocha, waits for its turn, and then is the `mocha` command.
"use strict";

const fs = require("node:fs");
const modules = require("node:module");
const { join, resolve } = require("node:path");
const { pathToFileURL } = require("node:url");

const TURN = 3;

async function main() {
  process.argv.splice(1, 2, resolve(process.argv[2]));
  const script = fs.realpathSync(process.argv[1]);
  // Node 22 keeps compiled code by the hash of its source.
  Reflect.get(modules, "enableCompileCache")?.(join(__dirname, "cache"));
  await import(pathToFileURL(join(script, "../../lib/cli/cli.js")).href);
  if (!fs.readSync(TURN, Buffer.alloc(1))) return;
  fs.closeSync(TURN);
  process.argv.push(...require("../common/events.cjs").readRequest().files);
  modules.runMain();
}

main();
