// Vite keeps what it has made of each file. That may be used again only while the file is the same.
import { statSync } from "node:fs";

import events from "../common/events.cjs";

/** Such a module is made from a listing of files too. */
const LISTS_FILES = /import\.meta\.glob|import\(\s*`/;

/** @param {string} file */
function stamp(file) {
  const status = statSync(file, { bigint: true, throwIfNoEntry: false });
  return `${status?.ino} ${status?.ctimeNs} ${status?.size}`;
}

export class Transforms {
  #targets = new Set(events.targets());
  /** For each file that is no target: its stamp when it was made, and in which run. */
  #made = new Map();
  /** Files that tests write. */
  #written = new Set();
  #run = 0;
  /** The hash of the text that each module of a target was last made from. */
  hashes = new Map();

  /** @param {boolean} tellsOfLoads No worker will say which text of a target it has loaded. */
  constructor(tellsOfLoads) {
    this.tellsOfLoads = tellsOfLoads;
  }

  /** @param {any} environment */
  follow({ pluginContainer }) {
    const transform = pluginContainer.transform.bind(pluginContainer);
    pluginContainer.transform = async (
      /** @type {string} */ code,
      /** @type {string} */ id,
      /** @type {any} */ options,
    ) => {
      const [file] = id.split("?");
      if (LISTS_FILES.test(code)) this.#written.add(file);
      if (!this.#targets.has(file) && /^\/[^\0]*$/.test(file))
        this.#made.set(file, { stamp: stamp(file), run: this.#run });
      if (!this.#targets.has(id)) return transform(code, id, options);
      this.hashes.set(id, events.sha256(code));
      if (this.tellsOfLoads) events.emit({ event: "loaded", file, sha256: this.hashes.get(id) });
      // A source map is half the cost of a transform, and only places the lines of a stack trace.
      return { ...(await transform(code, id, options)), map: { mappings: "" } };
    };
  }

  #changed() {
    return [...this.#made].filter(([file, made]) => stamp(file) !== made.stamp);
  }

  /**
   * Returns the files that must be made anew for the run that begins.
   * @param {boolean} mayHaveChanged Whether the last run could write files.
   */
  beginRun(mayHaveChanged) {
    this.#run++;
    if (!mayHaveChanged) return [];
    for (const [file] of this.#changed()) this.#written.add(file);
    for (const file of this.#written) this.#made.delete(file);
    return [...this.#written];
  }

  /** A file that this run has written, and may have been served as an earlier run had it. */
  findStale() {
    return this.#changed().find(([, made]) => made.run !== this.#run)?.[0];
  }
}
