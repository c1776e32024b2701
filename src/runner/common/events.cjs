// The JavaScript end of the protocol in runner/events.h and runner/server.h.
"use strict";

// Taken now, since tests replace them.
const { appendFileSync, openSync, readFileSync, writeFileSync } = require("node:fs");
const { createHash } = require("node:crypto");
const { Socket } = require("node:net");
const { parse, stringify } = JSON;
const { MUTATE_REQUEST = "", MUTATE_REQUESTS = "", MUTATE_REPLIES = "" } = process.env;

/**
 * @typedef {object} Watching
 * @property {"" | "hasty" | "counted" | "traced"} watch
 * @property {number} patience The processor seconds that one test may take.
 * @property {string} hits The file in which other processes note their probes.
 */

/**
 * @typedef {object} Work
 * @property {string[]} files Test files, or folders to find them in.
 * @property {{file: string, name: string}[]} [tests] The only tests that need run.
 * @property {string} targets A JSON file that lists the files which get mutants.
 * @property {string[]} planted Those that are not clean now.
 * @property {boolean} bail
 * @property {string} report
 */

/** @typedef {Work & Watching} Request */

/** @returns {Request} */
function readRequest() {
  return parse(readFileSync(MUTATE_REQUEST, "utf8"));
}

const { report, targets: targetList } = readRequest();

/** @returns {string[]} */
function targets() {
  return parse(readFileSync(targetList, "utf8"));
}

/** @param {string} line For the run's log. */
function log(line) {
  writeFileSync(2, `${line}\n`);
}

/** @param {Record<string, unknown>[]} events */
function emit(...events) {
  emitAll(events);
}

/** @param {Record<string, unknown>[]} events */
function emitAll(events) {
  appendFileSync(report, events.map((event) => `${stringify(event)}\n`).join(""));
}

/**
 * Where a file stands in the request's order, or -1.
 * @param {Request} request
 * @param {string} file
 */
function rank(request, file) {
  return request.files.findIndex((listed) => file === listed || file.startsWith(`${listed}/`));
}

/** As a regular expression. @param {string} text */
function escape(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * Matches the full names of the requested tests, whichever way a runner joins their titles.
 * @param {Request} request
 * @param {string} [only] A file, whose tests alone count.
 */
function namePattern({ tests }, only) {
  const names = tests
    ?.filter(({ file }) => !only || file === only)
    .map(({ name }) => escape(name).replaceAll(" ", "(?: | > )"));
  return names && `^(?:${names.join("|") || "mutate_selects_no_test"})$`;
}

/** @param {any} error */
function describe(error) {
  if (Object(error) !== error) return String(error);
  return [error.name ?? "Error", error.message]
    .filter((part) => part && typeof part === "string")
    .join(": ");
}

/** @param {string | Buffer} content */
function sha256(content) {
  return createHash("sha256").update(content).digest("hex");
}

/** @param {string} line */
function reply(line) {
  writeFileSync(MUTATE_REPLIES, `${line}\n`);
}

/**
 * Answers requests until mutate ends this process.
 * @param {(request: Request) => Promise<string>} run Resolves to what follows `done`.
 */
function serve(run) {
  const requests = new Socket({ fd: openSync(MUTATE_REQUESTS, "r+"), writable: false });
  // Tests are to see the variables of a cold run.
  delete process.env.MUTATE_REQUESTS;
  delete process.env.MUTATE_REPLIES;
  requests.on("data", async () => reply(`done ${await run(readRequest())}`));
  reply("ready");
}

module.exports = {
  describe,
  emit,
  emitAll,
  escape,
  isServed: MUTATE_REPLIES !== "",
  log,
  namePattern,
  rank,
  readRequest,
  reply,
  serve,
  sha256,
  targets,
};
