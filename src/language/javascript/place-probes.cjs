// Says where probes go in JavaScript and TypeScript files. language/probes.h describes what goes in
// and out.
"use strict";

const fs = require("node:fs");

const { ModuleState } = require("./module-state.cjs");
const { parse } = require("./syntax-tree.cjs");

/** @typedef {import("./syntax-tree.cjs").Node} Node */
/** @typedef {{start: number, end: number, text: string}} Edit */

const WRITER = String(require("./prelude.cjs")).replace(/\s+/g, " ");
/** These have an effect on the whole function, or the whole block, whether they run or not. */
const OF_FUNCTION = /\b(var|eval|arguments|use strict)\b|\bfunction\b[\s*]*[\w$]|\/\//;
const OF_BLOCK = /\b(let|const|class|enum|using|case|default|else)\b/;
const ENDLESS = /\bfor *\( *; *; *\)|\bwhile *\( *(true|1) *\)/g;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

const isFunction = (/** @type {Node} */ { type }) =>
  /^(Arrow)?Function(Expression|Declaration)$/.test(type);
const isLoop = (/** @type {Node} */ { type }) => /^(For(In|Of)?|(Do)?While)Statement$/.test(type);
const isBlock = (/** @type {Node} */ { type }) => type === "BlockStatement";
const isDirective = (/** @type {Node} */ { type, children }, /** @type {string} */ code) =>
  type === "ExpressionStatement" &&
  /Literal/.test(children[0].type) &&
  /["']/.test(code[children[0].start]);
const bodyOf = (/** @type {Node} */ node) => node.children.find(({ key }) => key === "body");
const statementsOf = (/** @type {Node} */ node) =>
  node.children.filter(({ key }) => /^(body|consequent|statements)$/.test(key));

/** @type {(node: Node, isLeftOut?: (node: Node) => boolean) => Generator<Node>} */
function* walk(node, isLeftOut) {
  yield node;
  for (const child of node.children) if (!isLeftOut?.(child)) yield* walk(child, isLeftOut);
}

/** Equal for two texts that leave the same brackets, strings and comments open. @param {string} text */
function nesting(text) {
  let open = text.replace(STRINGS, "").replace(/[^()[\]{}`"'/*]/g, "");
  open = open.replace(/\/\*|\*\/|[/*]/g, (token) => ({ "/*": "<", "*/": ">" })[token] ?? "");
  for (let last = ""; last !== open;) [last, open] = [open, open.replace(/\(\)|\[]|{}|``|<>/g, "")];
  return open;
}

/** @type {Record<string, any>[]} */
const probes = [];

class File {
  /** @type {Map<string, number>} */
  #numbers = new Map();

  /**
   * @param {string} code
   * @param {Node} tree
   * @param {boolean} isTyped
   */
  constructor(code, tree, isTyped) {
    this.code = code;
    this.tree = tree;
    this.load = probes.length;
    const first = statementsOf(tree).find((each) => !isDirective(each, code));
    const end = first?.start ?? code.length;
    const close =
      `${first ? "" : "\n"};var __mutate_to,__mutate_alone;function __mutate__(n){(__mutate_to||` +
      `(__mutate_to=globalThis.__mutate__)||__mutate_alone||(__mutate_alone=(${WRITER})(@HITS@)))` +
      `(n)}__mutate__(${this.load});`;
    const at = /^\uFEFF?(#!.*\n)?/.exec(code)?.[0].length ?? 0;
    probes.push({ at, open: isTyped ? "// @ts-nocheck\n" : "", end, close, traced: true });
    const functions = [...walk(tree)].filter(isFunction);
    for (const node of functions) this.#trace(this.#entry(node));
    const declarators = [...walk(tree, isFunction)].filter(
      ({ type }) => type === "VariableDeclarator",
    );
    this.state = new ModuleState(code, declarators, functions);
  }

  /** @type {(at: number, open: string, end: number, close?: string) => number} */
  #add(at, open, end, close = "") {
    const key = `${at}${open}`;
    if (!this.#numbers.has(key)) {
      this.#numbers.set(key, probes.length);
      probes.push({ at, open: open.replace("§", `__mutate__(${probes.length})`), end, close });
    }
    return Number(this.#numbers.get(key));
  }

  /** @param {number | undefined} number */
  #trace(number) {
    if (number !== undefined) probes[number].traced = true;
    return number;
  }

  /** @param {Node} statement One of a list. */
  #before(statement) {
    return this.#add(statement.start, ";§;", statement.end);
  }

  /** @param {Node} body A block, a statement that stands in place of one, or a value. */
  #inside(body) {
    const first = statementsOf(body).find((each) => !isDirective(each, this.code));
    if (isBlock(body))
      return first ? this.#before(first) : this.#add(body.end - 1, ";§;", body.end - 1);
    return /Statement$|Declaration$/.test(body.type)
      ? this.#add(body.start, "{§;", body.end, "}")
      : this.#add(body.start, "(§,", body.end, ")");
  }

  /** @param {Node} node A function, or a loop. */
  #entry(node) {
    const body = bodyOf(node);
    return body && this.#inside(body);
  }

  /** At its test and in its body, since an edit may take the place of either. @param {Node} loop */
  #counters(loop) {
    const test = loop.children.find(({ key }) => key === "test");
    return [this.#entry(loop), test && this.#inside(test)];
  }

  /** The nodes that hold an edit, from the outermost in. @param {Edit} edit */
  #pathTo({ start, end }) {
    const path = [];
    /** @type {Node | undefined} */
    let node = this.tree;
    for (; node; node = node.children.findLast((each) => each.start <= start && end <= each.end))
      path.push(node);
    return path;
  }

  /**
   * How far an edit's effect reaches beyond the statements that it touches.
   * @param {Edit} edit
   * @param {Node[]} path
   */
  #reachOf({ start, end, text }, path) {
    const { code } = this;
    const last = path[path.length - 1];
    const inString = /Literal$/.test(last.type) && /["']/.test(code[last.start]);
    if (inString && last.start < start && end < last.end && !/["'\\\n]/.test(text))
      return /use strict/.test(code.slice(last.start, last.end)) ? "function" : "site";
    const removed = code.slice(start, end);
    if (nesting(removed) !== nesting(text)) return "file";
    const head = /[\w$]*$/.exec(code.slice(Math.max(start - 20, 0), start))?.[0];
    const tail = /^[\w$]*/.exec(code.slice(end, end + 20))?.[0];
    const declarator = path.findLast(({ type }) => type === "VariableDeclarator");
    const name = declarator?.children.find(({ key }) => key === "id");
    const holder = path.findLast(({ type }) => /(Statement|Declaration)$/.test(type)) ?? last;
    const declares = (name && start <= name.end) || holder.type === "ClassDeclaration";
    const keyword = declares ? code.slice(holder.start, holder.start + 6) : "";
    const words = `${keyword}\n${head}${removed}${tail}\n${head}${text}${tail}`;
    return OF_FUNCTION.test(words) ? "function" : OF_BLOCK.test(words) ? "block" : "site";
  }

  /**
   * Whether an edit leaves a body that has no braces as one statement, or one value.
   * @param {Edit} edit
   * @param {Node} body
   */
  #staysBare({ start, end, text }, body) {
    const after = this.code.slice(body.start, start) + text + this.code.slice(end, body.end);
    return /\S/.test(after) && !/[;,\n]/.test(text + this.code.slice(start, end));
  }

  /**
   * The probe of the innermost place that must be reached for the edit to matter.
   * @param {Edit} edit
   * @param {Node[]} path
   */
  #siteOf(edit, path) {
    let reach = this.#reachOf(edit, path);
    const outermost = path.findIndex(isFunction);
    for (let depth = path.length - 1; reach !== "file" && outermost >= 0 && depth > outermost;) {
      const [node, parent] = [path[depth], path[--depth]];
      const isOwn = isFunction(parent) && node.key === "body";
      if (node.type === "FunctionDeclaration") reach = "function";
      if (reach === "function" && !isOwn) continue;
      if (isBlock(node) && (edit.start === node.start || edit.end === node.end)) continue;
      const statements = statementsOf(node);
      const first = statements.findLast((each) => each.start <= edit.start);
      if (node.type === "SwitchCase" && reach === "site" && first) return this.#before(first);
      if (isBlock(node))
        return reach === "site" && first && !isDirective(first, this.code)
          ? this.#before(first)
          : this.#inside(node);
      const isBody =
        isOwn ||
        (isLoop(parent) && node.key === "body") ||
        (parent.type === "IfStatement" && /^(consequent|alternate)$/.test(node.key));
      if (isBody && (reach === "site" || isOwn) && this.#staysBare(edit, node))
        return this.#inside(node);
    }
    return this.load;
  }

  /** @param {Edit} edit */
  place(edit) {
    const path = this.#pathTo(edit);
    const holder = path.findLast(isFunction);
    const loops = holder ? [...walk(holder)].filter(isLoop) : [];
    const counted = edit.text.replace(ENDLESS, "while (!__mutate__(0))");
    return {
      counted: counted === edit.text ? undefined : counted,
      needsRoom: /[;\n]/.test(edit.text),
      site: this.#trace(this.#siteOf(edit, path)),
      function: holder && this.#entry(holder),
      counters:
        holder &&
        [this.#entry(holder), ...loops.flatMap((loop) => this.#counters(loop))].filter(Boolean),
      writers: holder && this.state.writersFor(holder).flatMap((node) => this.#entry(node) ?? []),
      loops: counted !== edit.text || loops.some(({ type }) => !/In|Of/.test(type)),
    };
  }
}

/** @param {{path: string, edits: Edit[]}} job */
function placeAll({ path, edits }) {
  const bytes = fs.readFileSync(path);
  const code = bytes.toString();
  // Some parsers would drop the mark, and so move all that follows.
  const tree =
    Buffer.byteLength(code) === bytes.length && parse(code.replace(/^\uFEFF/, " "), path);
  if (!tree) return { problem: "neither Node nor the project has a parser that takes it" };
  const isAscii = code.length === bytes.length;
  const index = (/** @type {number} */ offset) => {
    while ((bytes[offset] & 0xc0) === 0x80) offset--;
    return isAscii ? offset : bytes.toString("utf8", 0, offset).length;
  };
  const file = new File(code, tree, /\.[cm]?tsx?$/.test(path));
  const sites = edits.map(({ start, end, text }) =>
    file.place({ start: index(start), end: index(end), text }),
  );
  for (const probe of isAscii ? [] : probes.slice(file.load))
    for (const key of ["at", "end"]) probe[key] = Buffer.byteLength(code.slice(0, probe[key]));
  return { load: file.load, sites, end: probes.length };
}

const files = JSON.parse(fs.readFileSync(process.argv[2], "utf8")).map(placeAll);
fs.writeFileSync(1, JSON.stringify({ files, probes }));
