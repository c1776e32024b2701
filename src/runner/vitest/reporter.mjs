import events from "../common/events.cjs";

/**
 * @param {any} test A vitest TestCase.
 * @param {boolean} over Whether its result is final.
 */
function testEvent(test, over) {
  const titles = [];
  for (let node = test; node.type !== "module"; node = node.parent) titles.unshift(node.name);
  const { state, errors } = test.result();
  // After a crash or a bail, vitest calls a test that never ended skipped, or pending.
  const neverRan = state === "skipped" && test.task.result?.state === "run";
  return {
    event: "test",
    id: `${test.project.name} ${test.id}`,
    file: test.module.moduleId,
    project: test.project.name,
    name: titles.join(" "),
    status: over && !neverRan ? state : "pending",
    retried: (test.diagnostic()?.retryCount ?? 0) > 0,
    seconds: (test.diagnostic()?.duration ?? 0) / 1000,
    message: errors?.length ? events.describe(errors[0]) : undefined,
  };
}

/** @param {any} module A vitest TestModule. */
function failureEvents(module) {
  const hasTests = !module.children.allTests().next().done;
  const suites = [module, ...module.children.allSuites()];
  return suites
    .flatMap((suite) => suite.errors())
    .map(events.describe)
    .map((message) =>
      /^Error: No test (suite )?found in /.test(message)
        ? { event: "began" }
        : { event: hasTests ? "outside" : "unloadable", file: module.moduleId, message },
    );
}

/** Writes each result as an event. */
export class Events {
  failed = false;
  /** A file that cannot load may have no end of its own. */
  #open = new Set();

  /** @param {any} module */
  onTestModuleCollected(module) {
    this.#open.add(module);
    events.emitAll([...module.children.allTests()].map((test) => testEvent(test, false)));
  }

  /** @param {any} module */
  onTestModuleEnd(module) {
    this.#open.delete(module);
    this.failed ||= module.state() === "failed";
    const tests = [...module.children.allTests()].map((test) => testEvent(test, true));
    events.emitAll([...tests, ...failureEvents(module)]);
  }

  /**
   * @param {any[]} modules
   * @param {any[]} errors
   */
  onTestRunEnd(modules, errors) {
    for (const module of this.#open) this.onTestModuleEnd(module);
    const ignored = modules.some(
      (module) => module.project.vitest.config.dangerouslyIgnoreUnhandledErrors,
    );
    for (const error of ignored ? [] : errors) {
      const message = events.describe(error);
      events.emit({
        event: /\[vitest-pool\]|Worker exited|Channel closed/.test(message) ? "crash" : "outside",
        message,
      });
    }
  }
}

/**
 * Has vitest's own workers listen to the probes of this run, if it has any.
 * @param {any} project
 * @param {events.Request} request
 */
export function setUpListening({ config }, { watch }) {
  const ours = String(process.env.MUTATE_SET_UP);
  const own = config.setupFiles.filter((/** @type {string} */ file) => file !== ours);
  config.setupFiles = watch === "traced" || watch === "counted" ? [ours, ...own] : own;
}

/** @param {any} project */
export function sharesModules({ config }) {
  return !(config.poolOptions?.[config.pool]?.isolate ?? config.isolate);
}

/** The reporter of a cold run, which also holds that run to the request. */
export default class Reporter extends Events {
  /** @param {any} vitest */
  onInit(vitest) {
    const request = events.readRequest();
    events.emit({ event: "version", message: vitest.version });
    const pattern = events.namePattern(request);
    if (pattern) vitest.setGlobalTestNamePattern(new RegExp(pattern));
    if (request.watch === "traced" && vitest.projects.some(sharesModules)) {
      events.emit({
        event: "untraceable",
        message: "the project's test files share their modules",
      });
      process.exit(1);
    }
    for (const project of vitest.projects) setUpListening(project, request);
    // vitest's own file filter matches any part of a path.
    for (const project of vitest.projects) {
      const glob = project.globTestFiles.bind(project);
      project.globTestFiles = async (/** @type {string[]} */ filters) => {
        const { testFiles } = await glob(filters);
        const listed = testFiles.filter(
          (/** @type {string} */ file) => events.rank(request, file) >= 0,
        );
        return { testFiles: listed, typecheckTestFiles: [] };
      };
    }
  }

  /** @param {any} test */
  onTestCaseResult(test) {
    if (test.result().state === "failed") events.emit(testEvent(test, true));
  }

  /**
   * @override
   * @param {any[]} modules
   * @param {any[]} errors
   */
  onTestRunEnd(modules, errors) {
    super.onTestRunEnd(modules, errors);
    events.emit({ event: "end" });
  }
}
