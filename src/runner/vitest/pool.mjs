// vitest starts and stops a worker for each file. Those of this pool only seem to stop.
import { EventEmitter } from "node:events";
import { fileURLToPath } from "node:url";

import { EXIT_UNLISTED } from "./protocol.mjs";

/**
 * No event shows a stack, and vitest would read every file on it for a source map.
 * @param {[string, {errors?: any[]} | undefined][]} updates
 */
function dropStacks(updates) {
  for (const error of updates.flatMap(([, result]) => result?.errors ?? []))
    if (Object(error) === error) error.stacks = [];
}

export class Pool {
  name = "mutate";
  /** The guarded process that waits for its next file, by project and environment. */
  idle = new Map();
  /** The test files that are known to go beyond the allow-list. */
  unlisted = new Set();
  /** What the file that runs next is to do. @type {Partial<import("./protocol.mjs").Task>} */
  task = {};
  /** A file has run with no guard, so it may have written files. */
  ranUnguarded = false;

  /**
   * @param {(options: any) => any} makeProcess Makes one of vitest's own.
   * @param {(id: string) => string | undefined} hashOf That of the text of a target's module.
   */
  constructor(makeProcess, hashOf) {
    this.makeProcess = makeProcess;
    this.hashOf = hashOf;
  }

  /** @param {any} options */
  createPoolWorker = (options) => new Worker(this, options);

  async retireAll() {
    const processes = [...this.idle.values()];
    this.idle.clear();
    await Promise.all(processes.map((each) => each.stop()));
  }
}

class Worker extends EventEmitter {
  name = "mutate";
  /** vitest's requests so far, which a new process needs too. @type {any[]} */
  #requests = [];
  #isRepeating = false;
  #isSpent = true;

  /**
   * @param {Pool} pool
   * @param {any} options
   */
  constructor(pool, options) {
    super();
    this.pool = pool;
    this.options = options;
    this.key = JSON.stringify([options.project.name, options.environment]);
    this.guarded = options.environment.name === "node" && !pool.unlisted.has(pool.task.file);
  }

  async start() {
    const idle = this.guarded && this.pool.idle.get(this.key);
    if (idle) this.pool.idle.delete(this.key);
    this.process = idle || (await this.#launch());
    this.process.owner = this;
  }

  async #launch() {
    const process = this.pool.makeProcess(this.options);
    process.entrypoint = fileURLToPath(new URL("worker.mjs", import.meta.url));
    await process.start();
    process.on("message", (/** @type {any} */ message) => process.owner.receive(message));
    process.on("exit", (/** @type {number} */ status) => process.owner.onExit(process, status));
    return process;
  }

  /** @param {any} message */
  receive(message) {
    if (message.type === "testfileFinished") this.#isSpent = message.spent;
    if (message.m === "onTaskUpdate") dropStacks(message.a[0]);
    if (this.#isRepeating && message.type === "started") this.#forward(this.#requests[1]);
    else this.emit("message", message);
  }

  /**
   * @param {any} process
   * @param {number} status
   */
  async onExit(process, status) {
    if (this.pool.idle.get(this.key) === process) this.pool.idle.delete(this.key);
    if (status !== EXIT_UNLISTED || !this.guarded) {
      this.emit("exit");
      return;
    }
    // All that the file has done so far is on the allow-list, so nothing of it is left.
    this.pool.unlisted.add(this.pool.task.file);
    this.guarded = false;
    this.#isRepeating = true;
    this.process = undefined;
    await this.start();
    this.#forward(this.#requests[0]);
  }

  /** @param {any} message */
  #forward(message) {
    if (message.type === "run") {
      const { globals } = this.options.project.config;
      message.context.task = { ...this.pool.task, guarded: this.guarded, globals };
      this.pool.ranUnguarded ||= !this.guarded;
    }
    if (message.r?.code !== undefined) message.r.sha256 = this.pool.hashOf(message.r.id);
    this.process.begun = true;
    // A process that has just exited may still have had a question on its way.
    this.process.fork.send(message, () => {});
  }

  /** @param {any} message */
  send(message) {
    const type = message.__vitest_worker_request__ && message.type;
    if (type) this.#requests.push(message);
    if (type === "stop" || (type === "start" && this.process.begun)) {
      const answer = {
        __vitest_worker_response__: true,
        type: type === "stop" ? "stopped" : "started",
      };
      queueMicrotask(() => this.emit("message", answer));
    } else if (this.process) {
      this.#forward(message);
    }
  }

  async stop() {
    if (this.#isSpent) await this.process.stop();
    else this.pool.idle.set(this.key, this.process);
  }

  /** @param {unknown} message */
  deserialize(message) {
    return message;
  }
}
