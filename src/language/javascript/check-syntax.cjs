// Writes FILE.error beside each file that no parser takes. A parser has a say only if it takes the
// clean file, which lies in the same folder. Each is loaded from the project when it is first needed.
const fs = require("node:fs");
const modules = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

/** @typedef {(code: string, file: string) => void} Parser */

/**
 * Loads the last of these packages, each as the one before it would.
 * @param {string[]} chain
 */
function load(...chain) {
  let from = path.resolve("package.json");
  for (const name of chain) from = modules.createRequire(from).resolve(name);
  return modules.createRequire(from)(from);
}

/** @param {{errors: {message: string}[]}} result */
function throwFirst({ errors }) {
  if (errors.length) throw new SyntaxError(errors[0].message);
}

/** @param {string} file */
const dialect = (file) =>
  /\.[cm]?ts$/.test(file) ? "ts" : /\.[cm]?jsx?$/.test(file) ? "jsx" : "tsx";

/** @type {(chain: string[]) => Parser[]} */
const bundlers = (chain) => [
  (code, file) =>
    load(...chain, "esbuild").transformSync(code, { loader: dialect(file), sourcefile: file }),
  (code, file) =>
    throwFirst(load(...chain, "rolldown/utils").parseSync(file, code, { lang: dialect(file) })),
];

/** @type {Parser} */
function babel(code, file) {
  const filename = path.resolve(path.basename(file));
  return load("@babel/core").parseSync(code, { filename, highlightCode: false });
}

/** @type {Parser} */
function typescript(code, file) {
  const ts = load("typescript");
  const { diagnostics } = ts.transpileModule(code, {
    fileName: `${file}.${dialect(file)}`,
    reportDiagnostics: true,
    compilerOptions: { jsx: "preserve", target: "esnext" },
  });
  if (diagnostics.length)
    throw new SyntaxError(ts.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n"));
}

/** @type {Parser[]} */
const parsers = [
  (code, filename) => vm.compileFunction(code.replace(/^#!/, "//"), [], { filename }),
  (code, identifier) => new vm.SourceTextModule(code, { identifier }),
  ...bundlers(["vitest/package.json", "vite"]),
  ...bundlers([]),
  babel,
  typescript,
  (code) => Reflect.get(modules, "stripTypeScriptTypes")(code, { mode: "transform" }),
];

/** @param {string} file */
function codeOf(file) {
  const text = fs.readFileSync(file, "utf8");
  if (!/\.(vue|svelte)$/.test(file)) return text;
  return [...text.matchAll(/<script\b[^>]*>(.*?)<\/script>/gs)].map((found) => found[1]).join("\n");
}

/** @type {(parser: Parser, file: string) => string | undefined} */
function objection(parser, file) {
  try {
    parser(codeOf(file), file);
  } catch (error) {
    return String(error instanceof Error ? error.stack : error).split(/\n\s+at /)[0];
  }
}

/** @type {Map<string, boolean>} */
const hasSay = new Map();
for (const file of process.argv.slice(1)) {
  const clean = path.join(path.dirname(file), "clean" + path.extname(file));
  /** @type {string | undefined} */
  let first;
  const parses = parsers.some((parser, index) => {
    const key = index + clean;
    if (!hasSay.has(key)) hasSay.set(key, !objection(parser, clean));
    const message = hasSay.get(key) ? objection(parser, file) : "";
    first ||= message;
    return message === undefined;
  });
  if (!parses && first) fs.writeFileSync(file + ".error", first);
}
