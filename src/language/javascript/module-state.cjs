// Guesses which functions of a file write the state that another reads.
"use strict";

/** @typedef {import("./syntax-tree.cjs").Node} Node */

const PATH = String.raw`(?<![\w$.]|(?:let|const|var) )([\w$]+)(?:\.[\w$]+|\[[^\]\n]*\])*`;
const MUTATORS = "add|clear|delete|pop|push|register|set|shift|splice|unshift";
const WRITE = new RegExp(
  String.raw`${PATH}(?:\s*(?:[-+*/|&?]*=(?![=>])|\+\+|--)|\.(?:${MUTATORS})\()|(?:\+\+|--|delete )${PATH}`,
  "g",
);

class ModuleState {
  /**
   * @param {string} code
   * @param {Node[]} declarators The variables of the module itself.
   * @param {Node[]} functions
   */
  constructor(code, declarators, functions) {
    this.code = code;
    const own = new Set(declarators.map((node) => this.#nameOf(node)));
    this.writers = functions
      .map((node) => {
        const written = [...this.#textOf(node).matchAll(WRITE)].map(
          (found) => found[1] ?? found[2],
        );
        return { node, names: written.filter((name) => own.has(name)) };
      })
      .filter(({ names }) => names.length);
    const declared = functions.filter(({ type }) => type === "FunctionDeclaration");
    this.named = new Map([...declarators, ...declared].map((node) => [this.#nameOf(node), node]));
  }

  /** @type {(node?: Node) => string} */
  #textOf(node) {
    return node ? this.code.slice(node.start, node.end) : "";
  }

  /** @param {Node} node */
  #nameOf(node) {
    return this.#textOf(node.children.find(({ key }) => key === "id")).replace(/[^\w$].*/s, "");
  }

  /**
   * Those that write what this function reads, itself or through others in the file.
   * @param {Node} holder
   */
  writersFor(holder) {
    const wordsOf = (/** @type {Node | undefined} */ node) =>
      this.#textOf(node).match(/[\w$]+/g) ?? [];
    const names = new Set(this.writers.length ? wordsOf(holder) : []);
    for (const name of names) for (const word of wordsOf(this.named.get(name))) names.add(word);
    return this.writers
      .filter((each) => each.names.some((name) => names.has(name)))
      .map(({ node }) => node);
  }
}

module.exports = { ModuleState };
