"""The gate on a pull request, in plain runs of the project's suite."""

from __future__ import annotations

import argparse
import json
import shutil
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from . import workloads
from .common import DEPS, MUTATE, commit, must, mutate, run, show
from .rounds import compare_with_cold

SCIENCE = DEPS / "science"
PYTEST = [str(SCIENCE / "bin/python"), "-m", "pytest"]
NETWORKX_TESTS = ["algorithms/tests", "algorithms/components", "classes", "readwrite"]


@dataclass
class Pull:
    plain: list[str]
    # The files that it adds.
    files: list[str]
    # Test files that execute none of them, and can be copied.
    others: list[Path]


def copy_package(folder: Path, name: str) -> None:
    workloads.copy(next(SCIENCE.glob(f"lib/python3.*/site-packages/{name}")), folder / name)
    (folder / ".gitignore").write_text("__pycache__\n.pytest_cache\n")


def networkx(folder: Path) -> Pull:
    copy_package(folder, "networkx")
    tests = [f"networkx/{place}" for place in NETWORKX_TESTS]
    (folder / "mutate.yaml").write_text(json.dumps({"command": PYTEST, "tests": tests}))
    others = [path for place in tests for path in (folder / place).rglob("test_*.py")]
    others = [path for path in others if "p2g" not in path.name]
    return Pull([*PYTEST, *tests], ["networkx/readwrite/p2g.py"], others)


def toolz(folder: Path) -> Pull:
    copy_package(folder, "toolz")
    tests = ["toolz/tests"]
    args = ["--ignore=toolz/tests/test_package.py"]
    (folder / "mutate.yaml").write_text(
        json.dumps({"command": PYTEST, "tests": tests, "args": args})
    )
    return Pull([*PYTEST, *args, *tests], ["toolz/itertoolz.py", "toolz/dicttoolz.py"], [])


def with_neighbour(folder: Path, plain: list[str], tests: str, rounds: int) -> Pull:
    """css-to-react-native's `flex.js` with its own tests, beside a suite of copies of another."""
    others = sorted(folder.glob(tests))
    multiply(others, rounds)
    own = folder / "own"
    workloads.copy(DEPS / "projects/node_modules/css-to-react-native/src", own, "__tests__")
    text = (DEPS / "projects/node_modules/css-to-react-native/src/__tests__/flex.js").read_text()
    (own / "flex.test.js").write_text(text.replace("from '..'", "from './index.js'"))
    return Pull(plain, ["own/transforms/flex.js"], sorted(folder.glob(tests)))


def under_vitest(folder: Path) -> Pull:
    workloads.zod(folder)
    (folder / "node_modules").unlink()
    (folder / "node_modules").mkdir()
    for packages in ("zod", "projects"):
        for package in (DEPS / packages / "node_modules").iterdir():
            if not (folder / "node_modules" / package.name).exists():
                (folder / "node_modules" / package.name).symlink_to(package)
    config = folder / "vitest.config.js"
    config.write_text(
        config.read_text().replace("{include: [", '{globals: true, include: ["own/*.test.js", ')
    )
    plain = ["node", "node_modules/vitest/vitest.mjs", "run"]
    return with_neighbour(folder, plain, "v3/tests/*.test.ts", 2)


def under_jest(folder: Path) -> Pull:
    # As in CI, and in a round, jest has no cache from an earlier run.
    plain = [*workloads.css_to_react_native(folder).plain[0], "--no-cache"]
    return with_neighbour(folder, plain, "src/__tests__/*.js", 30)


PULLS: dict[str, Callable[[Path], Pull]] = {
    "pull-request": networkx,
    "pull-vitest": under_vitest,
    "pull-jest": under_jest,
    "toolz-gate": toolz,
}


def multiply(files: list[Path], times: int) -> None:
    """Each copy runs right after its original."""
    for path in files:
        stem, dot, suffixes = path.name.partition(".")
        for number in range(1, times):
            shutil.copy(path, path.with_name(f"{stem}_{times}_{number}{dot}{suffixes}"))


def open_pull(folder: Path, pull: Pull) -> None:
    texts = {folder / file: (folder / file).read_text() for file in pull.files}
    for path in texts:
        path.write_text("")
    commit(folder)
    for path, text in texts.items():
        path.write_text(text)
    commit(folder)


def write_killed(folder: Path, pull: Pull, record: dict[str, Any]) -> None:
    """A spec of the mutants that the gate killed, judged by the same tests."""
    killed = {entry["id"] for entry in record["mutants"] if entry["verdict"] == "killed"}
    suggested = yaml.safe_load(must(folder, MUTATE, "suggest", pull.files[0]))
    control = workloads.control_in(folder, pull.files[0])
    config = folder / "mutate.yaml"
    spec = json.loads(config.read_text()) if config.exists() else {}
    spec["tests"] = record["suites"][0]["tests"]
    spec["mutants"] = [each for each in suggested if each["id"] in killed] + [control]
    (folder / "killed.json").write_text(json.dumps(spec))


def measure_pull(name: str, folder: Path, options: argparse.Namespace) -> bool:
    pull = PULLS[name](folder)
    multiply(pull.others, options.times)
    open_pull(folder, pull)
    plain = min(run(folder, *pull.plain).seconds for _ in range(2 if options.times == 1 else 1))
    gate = ("gate", "--base", "HEAD~1")
    result, record = mutate(folder, *gate)
    counts = Counter(entry["verdict"] for entry in record["mutants"] if not entry["control"])
    tests = len(record["suites"][0]["baseline"])
    show(name, f"{tests} tests in {plain:.1f} s; {dict(counts)} {' '.join(record['notes'])}")
    each = 1000 * result.seconds / record["total"]
    show(
        name,
        f"{result.seconds:.1f} s: {result.seconds / plain:.2f} plain runs, {each:.0f} ms a mutant",
    )
    if pull.others:
        write_killed(folder, pull, record)
        seconds = mutate(folder, "killed.json", "--allow-dirty")[0].seconds
        show(name, f"only those that die: {seconds:.1f} s, {seconds / plain:.2f} plain runs")
    return not options.cold or compare_with_cold(name, folder, gate, result.seconds, record)
