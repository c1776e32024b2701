// Keeps a new process ready, in which mocha is loaded and nothing of the project is. Each serves
// one run. Usage: node server.cjs PATH/TO/mocha.js OPTION...
"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { constants } = require("node:os");
const { join } = require("node:path");

const events = require("../common/events.cjs");

function startSpare() {
  const argv = [join(__dirname, "spare.cjs"), ...process.argv.slice(2)];
  const child = spawn(process.execPath, argv, { stdio: ["inherit", "inherit", "inherit", "pipe"] });
  return { child, exit: once(child, "exit") };
}

if (
  /(^|\s)(-r|--require|--import|--(experimental-)?loader)\b/.test(process.env.NODE_OPTIONS ?? "")
) {
  events.reply("NODE_OPTIONS loads code before mocha starts");
} else {
  let spare = startSpare();
  events.serve(async () => {
    const { child, exit } = spare;
    /** @type {any} */ (child.stdio[3]).on("error", () => {}).end("\n");
    spare = startSpare();
    const [status, signal] = await exit;
    return `${status ?? -Reflect.get(constants.signals, signal)} ${spare.child.pid}`;
  });
}
