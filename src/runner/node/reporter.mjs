import { resolve } from "node:path";

import events from "../common/events.cjs";

/**
 * Node reports a process that failed, or that ran no test, as one test named after its file.
 * @param {any} data
 * @param {string} file
 * @param {string} errors What the process wrote to standard error.
 * @param {boolean} began
 */
function processEvent({ details: { error } }, file, errors, began) {
  const threw = /^Node\.js v\d/m.test(errors);
  const message = /^\w*Error\b.*$/m.exec(errors)?.[0] ?? events.describe(error);
  if (error && threw && !began) return { event: "unloadable", file, message };
  return { event: began && error && !error.signal ? "outside" : "crash", message };
}

/**
 * @param {any} data
 * @param {string} file
 * @param {string} name
 */
function testEvent({ details, skip, todo }, file, name) {
  const { error, type, duration_ms: milliseconds } = details;
  const message = error && events.describe(error.cause ?? error);
  if (type === "suite")
    return error && error.failureType !== "subtestsFailed"
      ? { event: "outside", message }
      : { event: "began" };
  const ran =
    skip === undefined && todo === undefined && error?.failureType !== "cancelledByParent";
  const status = !ran ? "skipped" : error ? "failed" : "passed";
  return { event: "test", file, name, status, seconds: milliseconds / 1000, message };
}

/**
 * Writes one file's results as events, and yields its output.
 * @param {string} file
 * @param {AsyncIterable<{type: string, data: any}>} source
 * @param {{failed?: boolean, hasFailedTest?: boolean}} outcome
 */
export async function* reportFile(file, source, outcome) {
  /** @type {string[]} */
  const titles = [];
  let errors = "";
  let began = false;
  for await (const { type, data } of source) {
    if (type === "test:stderr") errors += `${data.message}\n`.slice(0, 1000000 - errors.length);
    if (type === "test:stderr" || type === "test:stdout") yield data.message;
    if (type === "test:start") titles.splice(data.nesting, Infinity, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const isProcess = data.nesting === 0 && resolve(data.name) === file;
    const name = [...titles.slice(0, data.nesting), data.name].join(" ");
    const event = isProcess ? processEvent(data, file, errors, began) : testEvent(data, file, name);
    events.emit(event);
    outcome.hasFailedTest ||=
      Reflect.get(event, "status") === "failed" || event.event === "unloadable";
    outcome.failed ||= type === "test:fail" && data.todo === undefined;
    began ||= !isProcess;
    if (data.details.error)
      yield `${name}\n${data.details.error.cause?.stack ?? data.details.error}\n`;
  }
}

/** @param {AsyncIterable<{type: string, data: any}>} source */
export default async function* report(source) {
  yield* reportFile(events.readRequest().files[0], source, {});
  events.emit({ event: "end" });
}
