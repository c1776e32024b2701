"""Real projects, set up from the packages that ship them with their tests."""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from .common import DEPS, MUTATE, PYTHON, ROOT, commit, must

DEBIAN_PYTHON = Path("/usr/lib/python3/dist-packages")
ZOD_LINES = "v3/types.ts:1352-1415"
ZOD_MANY_LINES = "v3/types.ts:730-1415"
ZOD_8 = "number primitive coerce error validations all-errors async-parsing firstparty".split()


@dataclass
class Workload:
    # The commands of the plain loop, each of which must pass.
    plain: list[list[str]]
    spec: str = "spec.json"
    # Its mutants come from a run of Stryker.
    stryker: bool = False


def control_in(folder: Path, file: str) -> dict[str, Any]:
    text = (folder / file).read_text()
    added = "# A comment.\n" if file.endswith(".py") else "// A comment.\n"
    edit = {"file": file, "find": text, "replace": text + added}
    return {"id": "control", "why": "No change.", "control": True, **edit}


def write_spec(folder: Path, files: list[str], tests: list[str], most: int, **keys: Any) -> None:
    """A spec of generated mutants, evenly thinned out to `most`."""
    found = [
        each for file in files for each in yaml.safe_load(must(folder, MUTATE, "suggest", file))
    ]
    count = min(most, len(found))
    chosen = [found[i * len(found) // count] for i in range(count)]
    control = control_in(folder, files[0])
    (folder / "spec.json").write_text(
        json.dumps({"tests": tests, "mutants": [*chosen, control], **keys})
    )
    commit(folder)


def copy(source: Path, target: Path, *ignored: str) -> None:
    shutil.copytree(
        source, target, ignore=shutil.ignore_patterns("__pycache__", *ignored), dirs_exist_ok=True
    )


def configure_stryker(folder: Path, runner: str, places: list[str]) -> None:
    config = {
        "testRunner": runner,
        "plugins": [f"@stryker-mutator/{runner}-runner"],
        "mutate": places,
        "concurrency": 2,
        "reporters": ["json"],
    }
    (folder / "stryker.config.json").write_text(json.dumps(config))


def zod(folder: Path, names: list[str] | None = None, lines: str = ZOD_LINES) -> Workload:
    copy(DEPS / "zod/node_modules/zod/src/v3", folder / "v3", "benchmarks", "language-server*")
    (folder / "node_modules").symlink_to(DEPS / "zod/node_modules")
    (folder / ".gitignore").write_text("node_modules\nreports\n.stryker-tmp\n")
    (folder / "package.json").write_text('{"type": "module", "devDependencies": {"vitest": "4"}}')
    include = [f"v3/tests/{name}.test.ts" for name in names or ["*"]]
    (folder / "vitest.config.js").write_text(
        "export default {resolve: {alias: {'zod/v3': new URL('v3/index.ts', import.meta.url).pathname}},"
        f" test: {{include: {json.dumps(include)}}}}};\n"
    )
    configure_stryker(folder, "vitest", [lines])
    commit(folder)
    return Workload([["node", "node_modules/vitest/vitest.mjs", "run"]], "spec.yaml", stryker=True)


def python_package(
    folder: Path, name: str, files: list[str], tests: list[str], most: int
) -> Workload:
    copy(DEBIAN_PYTHON / name, folder / name)
    (folder / ".gitignore").write_text("__pycache__\n.pytest_cache\n")
    commit(folder)
    command = [PYTHON, "-m", "pytest"]
    write_spec(folder, files, tests, most, command=command)
    return Workload([[*command, *tests]])


def toolz(folder: Path, module: str, most: int) -> Workload:
    return python_package(
        folder, "toolz", [f"toolz/{module}.py"], [f"toolz/tests/test_{module}.py"], most
    )


def networkx(folder: Path) -> Workload:
    place = "networkx/algorithms/shortest_paths"
    return python_package(
        folder, "networkx", [f"{place}/unweighted.py"], [f"{place}/tests/test_unweighted.py"], 100
    )


def crate(folder: Path, name: str, files: list[str]) -> Workload:
    (source,) = Path("/usr/share/cargo/registry").glob(f"{name}-[0-9]*")
    copy(source, folder, "benches", ".cargo-checksum.json")
    # Neither crate needs another for its tests, but cargo would look up the optional ones.
    manifest = folder / "Cargo.toml"
    manifest.write_text(
        re.sub(r"(?ms)^\[(dependencies\.|\[bench).*?(?=^\[|\Z)", "", manifest.read_text())
    )
    (folder / ".gitignore").write_text("target\n")
    must(folder, "cargo", "test", "--tests", "--no-run")
    commit(folder)
    tests = ["lib"] if "#[test]" in (folder / "src/lib.rs").read_text() else []
    tests += sorted(
        f"tests/{path.name}" for path in folder.glob("tests/*.rs") if "#[test]" in path.read_text()
    )
    write_spec(folder, files, tests, 50)
    return Workload([["cargo", "test", "--tests"]])


def go_semver(folder: Path) -> Workload:
    source = Path("/usr/share/gocode/src/github.com/Masterminds/semver")
    copy(next(source.glob("**/go.mod")).parent, folder, "v3")
    commit(folder)
    write_spec(folder, ["version.go"], ["."], 50)
    return Workload([["go", "test", "-count=1", "-vet=off", "."]])


def css_to_react_native(folder: Path) -> Workload:
    copy(DEPS / "projects/node_modules/css-to-react-native/src", folder / "src")
    (folder / "node_modules").symlink_to(DEPS / "projects/node_modules")
    presets = [["@babel/preset-env", {"targets": {"node": "current"}}]]
    # Stryker's own Babel would read the project's config, and refuse its version.
    transform = {r"\.js$": ["babel-jest", {"presets": presets}]}
    manifest = {"devDependencies": {"jest": "30"}, "jest": {"transform": transform}}
    (folder / "package.json").write_text(json.dumps(manifest))
    (folder / ".gitignore").write_text("node_modules\nreports\n.stryker-tmp\n")
    configure_stryker(folder, "jest", ["src/transforms/flex.js", "src/transforms/font.js"])
    commit(folder)
    return Workload([["node", "node_modules/jest/bin/jest.js"]], "spec.yaml", stryker=True)


def itself(folder: Path) -> Workload:
    must(folder, "git", "clone", "-q", str(ROOT), ".")
    spec = yaml.safe_load((folder / "specs/core.yaml").read_text())
    must(folder, "meson", "setup", "build", *spec["args"])
    return Workload([["meson", "test", "-C", "build", *spec["tests"]]], "specs/core.yaml")


WORKLOADS: dict[str, Callable[[Path], Workload]] = {
    "zod-8": lambda folder: zod(folder, ZOD_8),
    "zod-58": zod,
    "zod-large": lambda folder: zod(folder, lines=ZOD_MANY_LINES),
    "dicttoolz": lambda folder: toolz(folder, "dicttoolz", 200),
    "itertoolz": lambda folder: toolz(folder, "itertoolz", 200),
    "networkx": networkx,
    "strsim": lambda folder: crate(folder, "strsim", ["src/lib.rs"]),
    "semver": lambda folder: crate(folder, "semver", ["src/eval.rs", "src/parse.rs"]),
    "go-semver": go_semver,
    "jest": css_to_react_native,
    "self": itself,
}
