// Shows the record. All of its text goes into the page as text nodes, and never as markup.
"use strict";

/**
 * @typedef {object} Mutant
 * @property {string} id
 * @property {string} file
 * @property {number} line
 * @property {string} verdict
 * @property {boolean} control
 * @property {boolean} attention
 * @property {string} evidence
 * @property {string} diff
 * @property {string[]} runs
 * @property {string} [killer]
 * @property {string} [message]
 * @property {string} [why]
 * @property {string} [exemption]
 */

const PAGE_SIZE = 100;
const OPEN_AT_FIRST = 20;
const MORE_LINES = 10;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const data = JSON.parse(byId("data").textContent ?? "");
const search = /** @type {HTMLInputElement} */ (byId("search"));
const verdict = /** @type {HTMLSelectElement} */ (byId("verdict"));
const kindOf = (/** @type {Mutant} */ mutant) =>
  mutant.control && data.stands ? "control" : mutant.verdict;
const rank = (/** @type {Mutant} */ mutant) =>
  mutant.attention ? Number(mutant.verdict !== "survived") : 2 + Number(mutant.control);
/** @type {Mutant[]} */
const mutants = data.mutants.sort(
  (/** @type {Mutant} */ a, /** @type {Mutant} */ b) => rank(a) - rank(b),
);

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const made = element("button", "", label);
  made.addEventListener("click", action);
  return made;
}

/**
 * The mutant's diff, with this many more lines of its file on each side.
 * @param {Mutant} mutant
 * @param {number} around
 */
function diffView(mutant, around) {
  const [header, ...hunk] = mutant.diff.replace(/\n$/, "").split("\n");
  const first = Number(/\d+/.exec(header));
  /** @type {string[]} */
  const source = around
    ? String(data.sources[mutant.file] ?? "")
        .replace(/\n$/, "")
        .split("\n")
    : [];
  const context = (/** @type {number} */ from, /** @type {number} */ to) =>
    source.slice(Math.max(from, 0), Math.max(to, 0)).map((text) => ` ${text}`);
  const before = context(first - 1 - around, first - 1);
  const next = first - 1 + hunk.filter((line) => /^[ -]/.test(line)).length;
  let number = first - before.length;
  const view = element("pre", "");
  for (const line of [...before, ...hunk, ...context(next, next + around)]) {
    const kind = line[0] === "+" ? "added" : line[0] === "-" ? "removed" : "";
    view.append(
      element(
        "div",
        kind,
        element("span", "number", /^[ -]/.test(line) ? String(number++) : ""),
        line,
      ),
    );
  }
  return view;
}

/** @param {Mutant} mutant */
function details(mutant) {
  let around = 0;
  const code = element("div", "", diffView(mutant, around));
  const survived = mutant.attention && mutant.verdict === "survived";
  return [
    mutant.why && element("p", "", mutant.why),
    code,
    mutant.evidence && element("p", "", `Evidence: ${mutant.evidence}`),
    mutant.message && element("pre", "text", mutant.message),
    survived && element("p", "", data.questions),
    mutant.exemption && element("pre", "text", `exempt:\n${mutant.exemption}`),
    mutant.runs.length > 0 && element("p", "faint", `Runs: ${mutant.runs.join("; ")}`),
    button("More of the source", () =>
      code.replaceChildren(diffView(mutant, (around += MORE_LINES))),
    ),
  ].filter((part) => part instanceof Node);
}

/**
 * @param {Mutant} mutant
 * @param {number} index
 */
function mutantRow(mutant, index) {
  const summary = element(
    "summary",
    "",
    element("span", `verdict ${kindOf(mutant)}`, kindOf(mutant)),
    element("span", "id", mutant.id),
    element("span", "place", `${mutant.file}:${mutant.line}`),
    element("span", "faint", mutant.killer ?? ""),
  );
  const row = element("details", "", summary);
  const fill = () => row.children.length > 1 || row.append(...details(mutant));
  row.addEventListener("toggle", fill);
  if (mutant.attention && index < OPEN_AT_FIRST) {
    row.toggleAttribute("open");
    fill();
  }
  return row;
}

/**
 * Shows a page of rows at a time, so that ten thousand stay quick.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item, index: number) => Node} row
 */
function showRows(list, items, row, from = 0) {
  const to = from + PAGE_SIZE;
  list.append(...items.slice(from, to).map((item, index) => row(item, from + index)));
  if (to >= items.length) return;
  const more = button(`Show more (${items.length - to} left)`, () => {
    more.remove();
    showRows(list, items, row, to);
  });
  list.append(more);
}

/** @param {(mutant: Mutant) => boolean} wanted */
function showMutants(wanted) {
  const shown = mutants.filter(wanted);
  byId("count").textContent =
    shown.length < mutants.length ? `${shown.length} of ${mutants.length} shown` : "";
  byId("mutants").replaceChildren();
  showRows(byId("mutants"), shown, mutantRow);
}

function filter() {
  const words = search.value.toLowerCase();
  showMutants(
    (mutant) =>
      (!verdict.value || kindOf(mutant) === verdict.value) &&
      [mutant.id, mutant.file, mutant.evidence, mutant.why, mutant.diff]
        .join("\n")
        .toLowerCase()
        .includes(words),
  );
}

/** @param {(mutant: Mutant) => string | undefined} key */
function countBy(key) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of mutants.map(key)) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts];
}

/** @param {[string, number]} killer */
function killerRow([name, count]) {
  const show = () => {
    search.value = name;
    verdict.value = "";
    showMutants((mutant) => mutant.killer === name);
    search.scrollIntoView();
  };
  return element("div", "row", button(`${count} killed`, show), element("span", "", name));
}

byId("about").textContent = data.about ?? "";
for (const text of [data.problem, data.output])
  if (text) byId("grounds").append(element("pre", "text", text));
for (const sentence of data.grounds) byId("grounds").append(element("p", "", sentence));
verdict.append(
  new Option("All", ""),
  ...countBy(kindOf).map(([kind, count]) => new Option(`${kind} (${count})`, kind)),
);
search.addEventListener("input", filter);
verdict.addEventListener("change", filter);
filter();
const killers = countBy((mutant) => mutant.killer).sort((a, b) => b[1] - a[1]);
byId("killers").hidden = !killers.length;
showRows(byId("tests"), killers, killerRow);
