// Vite's last step makes a module runnable. On a large file it costs more than the tests do, and a
// mutant differs from another version in a statement or two. The step treats each top-level
// statement by the module's imports alone, so it is taken on those statements and spliced in.

const LEAST_LENGTH = 16_000;
/** A version that differs over more than this is made whole, and later ones start from it. */
const GREATEST_EDIT = 4_000;
/** Both versions of the statements are made, so this share of the module saves too little. */
const GREATEST_SHARE = 0.25;
const MARK = "\n/* mutate: statements */\n";
const PACKED = "/* mutate: runnable */";
/** Vite declares an imported superclass once, before the first statement that extends it. */
const SUPERCLASS = /const \S+ = __vite_ssr_import_.*/g;

/** @typedef {{start: number, end: number, source?: unknown}} Statement */

/**
 * Where two texts differ, in the first of them.
 * @param {string} before
 * @param {string} after
 */
function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < most && before[before.length - 1 - tail] === after[after.length - 1 - tail])
    tail++;
  return { start: head, end: before.length - tail };
}

/** @param {string} code What Vite has made of a module. */
export function unpack(code) {
  return code.startsWith(PACKED) ? JSON.parse(code.slice(PACKED.length)) : code;
}

/** Makes the versions of one module runnable. */
export class Splicer {
  /** @type {{code: string, made: string, statements?: Statement[]} | undefined} */
  #whole;
  /** The old statements as they were last made, since the next mutant is often among them. */
  #before = { code: "", made: "" };

  /**
   * @param {(code: string) => Promise<string>} make Vite's step.
   * @param {(code: string) => {body: Statement[]}} parse
   */
  constructor(make, parse) {
    this.make = make;
    this.parse = parse;
  }

  /**
   * What to hand to Vite: the runnable code in one string, which its step leaves as it is, or
   * else this code. A syntax error is always left for Vite to find.
   * @param {string} code
   */
  async pack(code) {
    if (code.length < LEAST_LENGTH || code.startsWith("#!") || code.includes(MARK)) return code;
    const runnable = await this.#runnable(code).catch(() => undefined);
    return runnable ? PACKED + JSON.stringify(runnable) : code;
  }

  /** @param {string} code */
  async #runnable(code) {
    const whole = this.#whole;
    if (code === whole?.code) return whole.made;
    const edit = whole && difference(whole.code, code);
    if (!edit || edit.end - edit.start > GREATEST_EDIT) {
      this.#whole = { code, made: await this.make(code) };
      return this.#whole.made;
    }

    const { code: old, made } = whole;
    const statements = (whole.statements ??= this.parse(old).body);
    // An untouched statement on each side shows that the edit has not run into its neighbours.
    const previous = statements.findLast((each) => each.end < edit.start);
    const next = statements.find((each) => each.start > edit.end);
    const [start, end] = [previous?.start ?? 0, next?.end ?? old.length];
    const imports = statements.filter((each) => each.source);
    if (end - start > old.length * GREATEST_SHARE || imports.some((each) => each.end > start))
      return undefined;

    const grown = code.length - old.length;
    const excerpt = code.slice(start, end + grown);
    const { body } = this.parse(excerpt);
    if (previous && body.at(0)?.end !== previous.end - start) return undefined;
    if (next && body.at(-1)?.start !== next.start + grown - start) return undefined;

    const head = imports.map((each) => old.slice(each.start, each.end)).join("\n") + MARK;
    const oldExcerpt = head + old.slice(start, end);
    if (oldExcerpt !== this.#before.code)
      this.#before = { code: oldExcerpt, made: await this.make(oldExcerpt) };
    const before = this.#before.made.split(MARK);
    const after = (await this.make(head + excerpt)).split(MARK);
    const shared = (/** @type {string[]} */ [top, rest]) => [top, rest.match(SUPERCLASS)].join();
    const at = made.indexOf(before[1]);
    if (at < 0 || at !== made.lastIndexOf(before[1]) || shared(before) !== shared(after))
      return undefined;
    return made.slice(0, at) + after[1] + made.slice(at + before[1].length);
  }
}
