"""Where each language's prober says that an edit has its effect."""

import json
import subprocess
import sys

import pytest
from harness import CONDA, DEPS, ROOT, need

LOAD = "load"

PYTHON = '''\
"""Ünïcode."""
from __future__ import annotations
LIMIT = 1
TABLE = {"a": lambda n: n + 2}

@decorate(3)
def f(x, y=4):
    """Doc."""
    if x < 5:
        y = x + 6
        return y
    elif x: return 7
    try:
        for each in x:
            total = 8
            print(total, LIMIT)
    except (KeyError, 9):
        def inner(z=10):
            return z - 11
    yield 12

class C:
    SIZE = 13
    async def m(self):
        with open(14) as file:
            while self: await g(15)
'''
# What an edit finds, what it puts there, and how the text begins that its probe stands before.
PYTHON_EDITS = [
    ("= 1\n", "= 0\n", LOAD),
    ("n + 2", "n - 2", "n + 2"),
    ("(3)", "(0)", LOAD),
    ("y=4", "y=0", LOAD),
    ("Doc.", "Text.", LOAD),
    ("< 5", "<= 5", "x < 5"),
    ("+ 6", "- 6", "y = x + 6"),
    ("return y\n", "return None\n", "return y"),
    ("        return y\n    elif", "    return y\n    if", "x < 5"),
    ("return 7", "pass", "return 7"),
    ("total = 8", "total = 0", "total = 8"),
    # These change what a name means in the whole function, or what kind of function it is.
    ("total = 8", "pass", "x < 5"),
    ("total = 8", "total = LIMIT = 8", "x < 5"),
    ("yield 12", "return 12", LOAD),
    (", 9)", ",)", "x:"),
    ("z=10", "z=0", "x:"),
    ("- 11", "+ 11", "return z - 11"),
    ("= 13", "= 0", LOAD),
    ("(14)", "(0)", "open(14)"),
    ("g(15)", "g(0)", "await g(15)"),
    ("yield 12\n", "yield 12\nLIMIT = 2\n", LOAD),
    ("< 5", "< )", LOAD),
]

JAVASCRIPT = """\
"use strict"; // Ünïcode.
const LIMIT = 1, add = (n) => n + 2;
function f(x, y = 3) {
  if (x < 4) return 5;
  for (const each of x) {
    let total = 6;
    if (each) {
      log("(seven");
      total += 8;
    }
  }
  switch (x) {
    case 9: log(10); break;
  }
  function inner(z = 11) { return z - 12; }
  return [x].map((n) => n * 13);
}
class C {
  size = 14;
  get area() { return 15; }
}
"""
JAVASCRIPT_EDITS = [
    ("= 1,", "= 0,", LOAD),
    ("n + 2", "n - 2", "n + 2"),
    ("y = 3", "y = 0", LOAD),
    ("x < 4", "x <= 4", "if (x < 4)"),
    ("return 5", "return 0", "return 5"),
    ("return 5;", "", "if (x < 4)"),
    ("return 5;", "log(); return 5;", "if (x < 4)"),
    ("= 6", "= 0", "let total"),
    ('"(seven"', '""', 'log("(seven'),
    ("+= 8", "-= 8", "total += 8"),
    # These declare a name for the whole block, or the whole function.
    ("total += 8", "let log = 8", 'log("(seven'),
    ("total += 8", "var LIMIT = 8", "if (x < 4)"),
    ("z = 11", "z = 0", "if (x < 4)"),
    ("case 9", "case 0", "switch (x)"),
    ("(10)", "(0)", "log(10)"),
    ("- 12", "+ 12", "return z - 12"),
    ("* 13", "/ 13", "n * 13"),
    ("n * 13", "n, 13", "return [x]"),
    ("= 14", "= 0", LOAD),
    ("return 15;", "return 0;", "return 15"),
    ("return 15;", "} get other() {", LOAD),
]


def place(tmp_path, command, name, code, edits):
    """The edits, each with the text that its probe stands before."""
    data = code.encode()
    (tmp_path / name).write_bytes(data)
    questions = []
    for find, replace, _ in edits:
        start = data.index(find.encode())
        while find and replace and find[0] == replace[0]:
            start, find, replace = start + 1, find[1:], replace[1:]
        while find and replace and find[-1] == replace[-1]:
            find, replace = find[:-1], replace[:-1]
        questions.append({"start": start, "end": start + len(find), "text": replace})
    job = tmp_path / "job.json"
    job.write_text(json.dumps([{"path": str(tmp_path / name), "edits": questions}]))
    answer = json.loads(subprocess.check_output([*command, job], cwd=tmp_path))
    (file,) = answer["files"]
    places = [
        LOAD
        if site["site"] == file["load"]
        else data[answer["probes"][site["site"]]["at"] :].decode()
        for site in file["sites"]
    ]
    return [(*edit[:2], text[: len(edit[2])]) for edit, text in zip(edits, places, strict=True)]


@pytest.mark.parametrize("python", [sys.executable, CONDA / "python3"], ids=["3.11", "3.13"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["LF", "CRLF and BOM"])
def test_an_edit_in_python_has_its_site(tmp_path, python, ending):
    need(python == sys.executable or CONDA.is_dir(), "conda-forge's tools")
    command = [python, "-BEsS", ROOT / "src/language/python/place_probes.py"]
    code = ("\ufeff" if ending != "\n" else "") + PYTHON.replace("\n", ending)
    edits = [
        (a.replace("\n", ending), b.replace("\n", ending), site) for a, b, site in PYTHON_EDITS
    ]
    assert place(tmp_path, command, "code.py", code, edits) == edits


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("code.js", None),
        ("code.ts", "vitest4/node_modules/vitest"),
        ("code.tsx", "node/node_modules/jest"),
        ("code.mts", "ts-jest/node_modules/typescript"),
    ],
    ids=["acorn", "oxc", "babel", "typescript"],
)
def test_an_edit_in_javascript_has_its_site(tmp_path, name, package):
    code = "\ufeff" + JAVASCRIPT.replace("\n", "\r\n")
    if package:
        need((DEPS / package).is_dir(), package)
        (tmp_path / "node_modules").mkdir()
        (tmp_path / "node_modules" / (DEPS / package).name).symlink_to(DEPS / package)
        code = code.replace("f(x, y = 3) {", "f<T,>(x: any, y = 3): {a: T} | number[] {")
    command = ["node", "--expose-internals", ROOT / "src/language/javascript/place-probes.cjs"]
    assert place(tmp_path, command, name, code, JAVASCRIPT_EDITS) == JAVASCRIPT_EDITS
