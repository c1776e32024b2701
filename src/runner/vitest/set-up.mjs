// The first set-up file of a run that has probes, where the workers are vitest's own.
import { createRequire } from "node:module";

const require = createRequire(String(process.env.MUTATE_SET_UP));
const request = require("../common/events.cjs").readRequest();
const { filepath } = Reflect.get(globalThis, "__vitest_worker__");
require("./follow.cjs").follow(globalThis, request, filepath);
