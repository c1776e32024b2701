// What `node --test` does, for one run or for many. Each file gets a new process.
import { run } from "node:test";

import events from "../common/events.cjs";
import { reportFile } from "./reporter.mjs";

const { NODE_OPTIONS = "" } = process.env;
const follow = new URL("follow.cjs", import.meta.url).pathname;

/** @param {events.Request} request */
async function runFiles({ files, tests, bail, watch }) {
  const hasProbes = watch === "traced" || watch === "counted";
  if (hasProbes)
    process.env.NODE_OPTIONS = `${NODE_OPTIONS} --require ${JSON.stringify(decodeURIComponent(follow))}`;
  const testNamePatterns = tests?.length === 0 ? ["^mutate_selects_no_test$"] : undefined;
  const outcome = { failed: false, hasFailedTest: false };
  for (const file of files) {
    if (bail && outcome.hasFailedTest) break;
    for await (const text of reportFile(file, run({ files: [file], testNamePatterns }), outcome))
      process.stdout.write(text);
  }
  if (hasProbes && NODE_OPTIONS) process.env.NODE_OPTIONS = NODE_OPTIONS;
  else if (hasProbes) delete process.env.NODE_OPTIONS;
  events.emit({ event: "end" });
  return String(Number(outcome.failed));
}

process.setMaxListeners(0);
if (events.isServed) events.serve(runFiles);
else process.exitCode = Number(await runFiles(events.readRequest()));
