// Parses a file with whichever parser is at hand, into one plain kind of tree.
"use strict";

const modules = require("node:module");
const path = require("node:path");

/**
 * @typedef {object} Node
 * @property {string} type As ESTree names it, for the types that matter here.
 * @property {number} start
 * @property {number} end
 * @property {string} key The name under which its parent holds it.
 * @property {Node[]} children
 */

/** @type {Record<string, string>} */
const FROM_TYPESCRIPT = {
  ArrowFunction: "ArrowFunctionExpression",
  Block: "BlockStatement",
  CaseClause: "SwitchCase",
  Constructor: "FunctionExpression",
  DefaultClause: "SwitchCase",
  DoStatement: "DoWhileStatement",
  GetAccessor: "FunctionExpression",
  MethodDeclaration: "FunctionExpression",
  SetAccessor: "FunctionExpression",
  VariableDeclaration: "VariableDeclarator",
};

/**
 * Loads the last of these packages, each as the one before it would.
 * @param {string[]} chain
 */
function load(...chain) {
  let from = path.resolve("package.json");
  for (const name of chain) from = modules.createRequire(from).resolve(name);
  return modules.createRequire(from)(from);
}

/** @type {(node: any, key?: string) => Node} */
function fromEstree(node, key = "") {
  const children = Object.entries(node).flatMap(([name, value]) =>
    /comments$/i.test(name)
      ? []
      : [value]
          .flat()
          .filter((each) => typeof each?.type === "string" && each.end !== undefined)
          .map((each) => fromEstree(each, name)),
  );
  const start = Math.min(node.start, ...children.slice(0, 9).map((each) => each.start));
  const type = /^(Object|Class|ClassPrivate)Method$/.test(node.type)
    ? "FunctionExpression"
    : node.type;
  return { type, start, end: node.end, key, children };
}

/** @type {(code: string, file: string) => Node} */
function typescript(code, file) {
  const ts = load("typescript");
  const tree = ts.createSourceFile(file, code, ts.ScriptTarget.Latest);
  if (tree.parseDiagnostics.length) throw new SyntaxError("TypeScript cannot parse it");
  const names = Object.fromEntries(
    Object.entries(ts.SyntaxKind)
      .filter(([name]) => !/^(First|Last|\d)/.test(name))
      .map(([name, kind]) => [kind, name]),
  );
  /** @type {(node: any, parent?: any) => string} */
  const keyOf = (node, parent) => {
    if (parent?.statements?.includes(node))
      return parent.kind === tree.kind ? "body" : "statements";
    if ([parent?.body, parent?.statement].includes(node)) return "body";
    if ([parent?.thenStatement, parent?.elseStatement].includes(node)) return "consequent";
    if (
      parent?.statement &&
      node === (parent.initializer ? parent.condition : (parent.condition ?? parent.expression))
    )
      return "test";
    return parent?.name === node ? "id" : "";
  };
  /** @type {(node: any, parent?: any) => Node} */
  const convert = (node, parent) => {
    /** @type {Node[]} */
    const children = [];
    ts.forEachChild(node, (/** @type {any} */ child) => void children.push(convert(child, node)));
    const type = FROM_TYPESCRIPT[names[node.kind]] ?? names[node.kind];
    return { type, start: node.getStart(tree), end: node.end, key: keyOf(node, parent), children };
  };
  return convert(tree);
}

/** Node's own copy, which `--expose-internals` lets out. @param {string} code */
function acorn(code) {
  const { parse } = require(["internal", "deps", "acorn", "acorn", "dist", "acorn"].join("/"));
  const options = { ecmaVersion: "latest", preserveParens: true, allowReturnOutsideFunction: true };
  const isModule = /^\s*(import[\s{*"']|export\b)|\bimport\.meta\b/m.test(code);
  return fromEstree(parse(code, { ...options, sourceType: isModule ? "module" : "script" }));
}

/** @type {(...chain: string[]) => (code: string, file: string) => Node} */
function babel(...chain) {
  return (code, file) => {
    const dialect = /\.[cm]?ts$/.test(file)
      ? ["typescript"]
      : ["jsx", file.endsWith(".tsx") ? "typescript" : "flow"];
    const options = {
      sourceType: "unambiguous",
      createParenthesizedExpressions: true,
      attachComment: false,
      plugins: [...dialect, "decorators-legacy"],
    };
    return fromEstree(load(...chain, "@babel/parser").parse(code, options).program);
  };
}

/** @type {(code: string, file: string) => Node} */
function oxc(code, file) {
  const { parseSync } = load("vitest/package.json", "vite", "rolldown/utils");
  const { program, errors } = parseSync(file.replace(/\.js$/, ".jsx"), code);
  if (errors.length) throw new SyntaxError(errors[0].message);
  return fromEstree(program);
}

/** Node blanks the types out, so that all else keeps its place. @param {string} code */
function stripped(code) {
  return acorn(Reflect.get(modules, "stripTypeScriptTypes")(code));
}

/**
 * Undefined if none can.
 * @param {string} code
 * @param {string} file
 */
function parse(code, file) {
  const plain = /\.[cm]?js$/.test(file) ? [acorn] : [];
  const viaJest = babel("jest", "@jest/core", "@jest/transform", "@babel/core");
  for (const parser of [...plain, oxc, babel(), viaJest, typescript, stripped])
    try {
      return parser(code, file);
    } catch {
      // It is not installed, or this is not its dialect.
    }
  return undefined;
}

module.exports = { parse };
