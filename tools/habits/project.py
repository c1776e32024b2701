"""Writes the project that a runner and a seed stand for."""

from __future__ import annotations

import json
import random
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import javascript, python
from .habit import Habit

SITE = re.compile(r"«(.*?)»", re.DOTALL)
SHARE_PROCESS = ("pytest", "mocha")


@dataclass(frozen=True)
class Dialect:
    habits: dict[str, Habit]
    comment: str
    # Names and texts, with {} for the module's number or the test's name and body.
    source: str
    test_file: str
    header: str
    test: str
    set_up_file: str
    import_module: str
    keys: dict[str, Any] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)


def in_javascript(header: str, files: dict[str, str], **keys: Any) -> Dialect:
    has_api = "api" in header
    habits = {
        name: habit
        for name, habit in javascript.HABITS.items()
        if has_api or "api." not in "".join(habit.tests)
    }
    test = 'test("{}", async () => {{ {} }});'
    load = 'import * as m{0} from "./code{0}.js";'
    return Dialect(
        habits,
        "//",
        "code{}.js",
        "part{}.test.js",
        header,
        test,
        "set-up.js",
        load,
        keys=keys,
        files=files,
    )


DIALECTS = {
    "pytest": Dialect(
        python.HABITS,
        "#",
        "code{}.py",
        "test_part{}.py",
        "import importlib, inspect, os, runpy, subprocess, sys, pytest",
        "def test_{}(request):\n    {}",
        "conftest.py",
        "import code{0} as m{0}",
        keys={"command": ["/usr/bin/python3", "-m", "pytest"]},
    ),
    "vitest": in_javascript(
        'import {beforeAll, expect, test, vi as api} from "vitest";\n'
        "const load = (path) => import(/* @vite-ignore */ path);",
        {
            "package.json": '{"type": "module", "devDependencies": {"vitest": "*"}}',
            "vitest.config.js": 'export default {test: {setupFiles: ["set-up.js"]}};',
        },
    ),
    "jest": in_javascript(
        "const api = jest, load = require;",
        {
            "package.json": '{"type": "module", "jest": {"setupFiles": ["./set-up.js"]}}',
            "babel.config.json": '{"plugins": ["@babel/plugin-transform-modules-commonjs"]}',
        },
    ),
    "mocha": in_javascript(
        'import {expect} from "expect";\n'
        "const test = it, beforeAll = before, load = (path) => import(path);",
        {"package.json": '{"type": "module", "mocha": {"require": "./set-up.js"}}'},
    ),
    "node": in_javascript(
        'import {before as beforeAll, test} from "node:test"; import {expect} from "expect";\n'
        'import "./set-up.js"; const load = (path) => import(path);',
        {"package.json": '{"type": "module"}'},
        runner="node",
    ),
}


def clean(text: str) -> str:
    return SITE.sub(lambda site: site[1].split("|")[0], text)


def mutants_of(text: str, file: str, name: str) -> list[dict[str, str]]:
    """Each anchor reaches back to the comment that starts the habit."""
    found = []
    for site in SITE.finditer(text):
        before = clean(text[: site.start()])
        original, *others = site[1].split("|")
        for other in others:
            found.append(
                {"file": file, "why": name, "find": before + original, "replace": before + other}
            )
    return found


def write(folder: Path, runner: str, seed: int, most_mutants: int) -> list[str]:
    """Returns the names of the habits that it has."""
    dialect = DIALECTS[runner]
    dice = random.Random(f"{runner} {seed}")
    files: dict[str, list[str]] = {
        dialect.set_up_file: [],
        **{name: [text] for name, text in dialect.files.items()},
    }
    mutants: list[dict[str, Any]] = []
    names = dice.sample(sorted(dialect.habits), dice.randint(2, 5))
    for number, name in enumerate(names, 1):
        habit, module = dialect.habits[name], dice.randrange(2)

        def fill(text: str, number: int = number, module: int = module) -> str:
            return re.sub(r"\bm\.(?!answer§\(\) ==)", f"m{module}.", text).replace("§", str(number))

        def add(file: str, start: list[str], *texts: str, module: int = module) -> None:
            lines, load = files.setdefault(file, start), dialect.import_module.format(module)
            lines += [load] * (load not in lines) + [fill(text) for text in texts]

        source = dialect.source.format(module)
        text = fill(f"{dialect.comment} Habit §.\n{habit.source}").replace("FILE", source)
        files.setdefault(source, []).append(clean(text))
        mutants += mutants_of(text, source, name)
        tests = [dialect.test.format(f"habit§_{n}", body) for n, body in enumerate(habit.tests)]
        # Where files share a process, the state of one test may reach a test in a later file.
        parts = sorted(dice.randrange(3) for _ in tests) or [0]
        if habit.top or runner not in SHARE_PROCESS:
            parts = [parts[0]] * len(parts)
        add(dialect.test_file.format(parts[0]), [dialect.header], habit.top)
        for part, test in zip(parts, tests, strict=False):
            add(dialect.test_file.format(part), [dialect.header], test)
        if habit.set_up:
            add(dialect.set_up_file, [], habit.set_up)

    mutants = dice.sample(mutants, min(len(mutants), most_mutants))
    control = {
        "file": source,
        "why": "No change.",
        "find": f"Habit {number}.",
        "replace": "Habit.",
        "control": True,
    }
    spec = dialect.keys | {
        "tests": sorted(name for name in files if "part" in name),
        "jobs": dice.randint(1, 2),
        "mutants": [each | {"id": f"m{n}"} for n, each in enumerate([*mutants, control])],
    }
    files["spec.json"] = [json.dumps(spec, indent=1)]
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    return names
