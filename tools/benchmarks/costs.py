"""mutate's own costs, on inputs made for the purpose."""

from __future__ import annotations

import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from . import workloads
from .common import ENV, MUTATE, PYTHON, commit, must, mutate, run, show

KILL = "echo 1..1; grep -q BAD code.txt && printf 'not '; echo ok 1 - a"


def lines_project(folder: Path, mutants: int, script: str, **keys: Any) -> None:
    """A file with a line for each mutant, and a shell script that prints TAP."""
    folder.mkdir(exist_ok=True)
    (folder / "code.txt").write_text("".join(f"line {n};\n" for n in range(mutants + 1)))
    (folder / "test.sh").write_text(script)
    entries = [
        {"id": f"m{n}", "file": "code.txt", "find": f"line {n};", "replace": "BAD" if n else "fine"}
        | {"why": "A fault.", "control": n == 0}
        for n in range(mutants + 1)
    ]
    spec = {"runner": "tap", "command": ["sh", "test.sh"], "tests": ["test.sh"], "mutants": entries}
    (folder / "spec.json").write_text(json.dumps(spec | keys, indent=1))
    commit(folder)


def median(folder: Path, *argv: str) -> float:
    return statistics.median(run(folder, *argv).seconds for _ in range(5))


def overhead(folder: Path) -> None:
    """A kill is three runs. The cost is the slope from 100 kills to 1,100, less the runs' own."""
    for files in (1_000, 100_000):
        project = folder / str(files)
        for n in range(files):
            (project / f"d{n // 100}").mkdir(parents=True, exist_ok=True)
            (project / f"d{n // 100}/{n}").write_text(f"{n}\n")
        lines_project(project, 1100, KILL)
        bare = median(project, "sh", "-c", "for i in $(seq 1000); do sh test.sh; done")
        for isolation in ("overlay", "copy"):
            common = ("spec.json", "--jobs", "1", "--isolation", isolation)
            few, many = (
                mutate(project, *common, "--shard", shard)[0].seconds for shard in ("1/11", "1/1")
            )
            own = many - few - 3 * bare
            show(
                "overhead",
                f"{files} files, {isolation}: {own:.1f} ms a kill; {few:.1f} s for 100 kills",
            )


def scaling(folder: Path) -> None:
    work = "i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done"
    lines_project(folder, 60, f"{work}; {KILL}")
    one, two = (mutate(folder, "spec.json", "--jobs", jobs)[0].seconds for jobs in "12")
    show("scaling", f"one job {one:.1f} s, two jobs {two:.1f} s: {one / two:.2f}x")


def memory(folder: Path) -> None:
    """The test reads the peak of mutate, which is the parent of its warden."""
    peak = folder / "peak"
    probe = f"read -r _ _ _ top _ </proc/$PPID/stat; grep VmHWM /proc/$top/status >>{peak}"
    lines_project(folder / "project", 1000, f"{probe}; {KILL}")
    mutate(folder / "project", "spec.json")
    sizes = [int(line.split()[1]) / 1024 for line in peak.read_text().splitlines()]
    show("memory", f"{sizes[30]:.1f} MB after 30 runs, {sizes[-1]:.1f} MB after {len(sizes)}")


def large_suite(folder: Path) -> None:
    """100 modules with 50 mutants each. Every function is executed by four tests."""
    mutants = []
    for module in range(100):
        lines = [f"def f{n}(x):\n    return x + {n + 1}\n" for n in range(50)]
        (folder / f"m{module}.py").write_text("".join(lines))
        tests = [
            f"def test_{n}_{x}(): assert m.f{n}({x}) == {x + n + 1}\n"
            for n in range(50)
            for x in range(4)
        ]
        (folder / f"test_{module}.py").write_text(f"import m{module} as m\n" + "".join(tests))
        mutants += [
            {"id": f"m{module}-{n}", "file": f"m{module}.py", "why": "A fault."}
            | {"find": line, "replace": line.replace("+", "-")}
            for n, line in enumerate(lines)
        ]
    spec = {
        "command": [PYTHON, "-m", "pytest"],
        "tests": [f"test_{module}.py" for module in range(100)],
        "mutants": [*mutants, workloads.control_in(folder, "m0.py")],
    }
    (folder / "spec.json").write_text(json.dumps(spec))
    commit(folder)
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(
        [MUTATE, "spec.json"],
        cwd=folder,
        env=ENV,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.005)
    seconds = time.perf_counter() - start
    show(
        "large-suite",
        f"20,000 tests, 5,000 mutants: exit {process.returncode}, {seconds:.0f} s, a peak of {peak / 1000:.0f} MB",
    )


def large_reports(folder: Path) -> None:
    for tests in (10_000, 100_000):
        names = [f"case {n}" for n in range(tests)]
        texts = {
            "tap": f"1..{tests}\n"
            + "".join(f"ok {n + 1} - {name}\n" for n, name in enumerate(names)),
            "junit": "<testsuite>"
            + "".join(f'<testcase name="{name}"/>' for name in names)
            + "</testsuite>",
        }
        for runner, text in texts.items():
            project = folder / f"{runner}{tests}"
            project.mkdir()
            (project / "report").write_text(text)
            lines_project(project, 20, "cat report", runner=runner)
            record = mutate(project, "spec.json", "--jobs", "1")[1]
            each = statistics.median(entry["seconds"] for entry in record["mutants"])
            show(
                "large-reports", f"{runner}, {tests} tests: {each * 1000:.0f} ms to read and judge"
            )


def large_records(folder: Path) -> None:
    lines_project(folder / "small", 20, KILL)
    show(
        "large-records",
        f"--check, 20 mutants: {median(folder / 'small', MUTATE, '--check', 'spec.json') * 1000:.0f} ms",
    )
    project = folder / "large"
    every_tenth_survives = (
        "grep -B1 BAD code.txt | grep -q '0;' && echo 1..1 && echo ok 1 - a && exit"
    )
    lines_project(project, 10_000, f"{every_tenth_survives}; {KILL}")
    show(
        "large-records",
        f"--check, 10,000 mutants: {median(project, MUTATE, '--check', 'spec.json'):.2f} s",
    )
    mutate(project, "spec.json")
    for name in ("text", "markdown", "html", "junit", "sarif", "elements"):
        seconds = median(
            project, MUTATE, "report", "../large.json", "--format", name, "-o", f"../report.{name}"
        )
        show("large-records", f"{name}, 10,000 mutants: {seconds:.2f} s")


def gate_lines(folder: Path, file: str, first: int, last: int) -> tuple[float, int]:
    """Gates a commit that adds these lines."""
    whole = (folder / file).read_text().splitlines(keepends=True)
    (folder / file).write_text(
        "".join(whole[: first - 1] + [f"old {n}\n" for n in range(first, last + 1)] + whole[last:])
    )
    commit(folder)
    (folder / file).write_text("".join(whole))
    commit(folder)
    result, record = mutate(folder, "gate", "--base", "HEAD~1")
    return result.seconds, record["total"]


def gate(folder: Path) -> None:
    for name in ("zod", "toolz"):
        (folder / name).mkdir()
    project = folder / "toolz"
    workloads.toolz(project, "dicttoolz", 1)
    (project / "mutate.yaml").write_text(
        "command: [/usr/bin/python3, -m, pytest]\nargs: [--ignore=toolz/tests/test_inspect_args.py]\n"
    )
    start = (project / "toolz/dicttoolz.py").read_text().splitlines().index(
        "    ks = iter(keys)"
    ) + 1
    seconds, count = gate_lines(project, "toolz/dicttoolz.py", start, start + 19)
    show("gate", f"20 lines of toolz, {count} mutants: {seconds:.1f} s")
    (project / "README.md").write_text("Words.\n")
    commit(project)
    show("gate", f"docs only: {median(project, MUTATE, 'gate', '--base', 'HEAD~1') * 1000:.0f} ms")

    project = folder / "zod"
    workloads.zod(project)
    show(
        "gate",
        f"mutants for all of zod's types.ts: {median(project, MUTATE, 'suggest', 'v3/types.ts'):.2f} s",
    )
    stryker = run(
        project,
        "node",
        "node_modules/@stryker-mutator/core/bin/stryker.js",
        "run",
        "--mutate",
        "v3/types.ts:1380-1399",
    )
    seconds, count = gate_lines(project, "v3/types.ts", 1380, 1399)
    show(
        "gate",
        f"20 lines of zod, {count} mutants: {seconds:.1f} s; Stryker {stryker.seconds:.1f} s",
    )


def operators(folder: Path) -> None:
    """How our operators compare with Stryker's, and how many of them compile in Rust."""
    project = folder / "zod"
    project.mkdir()
    workloads.zod(project)
    lister = """
        import {Instrumenter} from '@stryker-mutator/instrumenter'; import {readFileSync} from 'fs';
        const quiet = new Proxy({}, {get: () => () => false});
        // Stryker fails on a method whose name is a string.
        const content = readFileSync('v3/types.ts', 'utf8').replace('"~validate"(', 'validate(');
        const files = [{name: 'types.ts', content, mutate: true}];
        const {mutants} = await new Instrumenter(quiet).instrument(files, {plugins: null, excludedMutations: [], ignorers: []});
        console.log(JSON.stringify(mutants.map((each) => each.location.start.line + 1)));"""
    theirs = json.loads(must(project, "node", "--input-type=module", "-e", lister))
    suggested = must(project, MUTATE, "suggest", "v3/types.ts")
    ours = {
        int(line.split()[2].rstrip(":"))
        for line in suggested.splitlines()
        if line.startswith("  # Line ")
    }
    lines = set(theirs)
    show(
        "operators",
        f"zod: we have a mutant on {len(lines & ours)} of Stryker's {len(lines)} lines; {len(yaml.safe_load(suggested))} mutants to its {len(theirs)}",
    )
    for name in ("strsim", "semver"):
        project = folder / name
        project.mkdir()
        workloads.WORKLOADS[name](project)
        tests = json.loads((project / "spec.json").read_text())["tests"]
        (project / "mutate.yaml").write_text(f"tests: {json.dumps(tests)}\n")
        commit(project)
        real = [entry for entry in mutate(project, "gate")[1]["mutants"] if not entry["control"]]
        built = [entry for entry in real if "not compiled" not in entry.get("detail", "")]
        sound = sum(entry["verdict"] != "unviable" for entry in built)
        show("operators", f"{name}: {sound} of {len(built)} mutants compile")


def grow(name: str, size: int, folder: Path, files: Callable[[int], dict[str, str]]) -> None:
    """Gates the first mutant of these files, and then of ten times as much."""
    for count in (size, size * 10):
        project = folder / f"{name.split()[0]}{count}"
        (project / "pkg").mkdir(parents=True)
        (project / "mutate.yaml").write_text(
            "runner: tap\ncommand: [sh, test.sh]\ntests: [test.sh]\n"
        )
        (project / "test.sh").write_text(f"echo . >>{project}.runs; echo 1..1; echo ok 1")
        for path, text in files(count).items():
            (project / path).write_text(text)
        commit(project)
        result, record = mutate(project, "gate", "--shard", "1/1000000")
        runs = len(project.with_suffix(".runs").read_text().split())
        show(
            "growth",
            f"{count} {name}, 1 mutant of {record['total']}: {result.seconds:.2f} s, {runs} runs",
        )


def growth(folder: Path) -> None:
    """What must grow no faster than its input."""
    function = "def f{0}(a: int, b: list[str]) -> bool:\n    return a > {0}\n"
    grow(
        "files in a folder",
        400,
        folder,
        lambda count: {f"pkg/m{n}.py": function.format(n) for n in range(count)},
    )
    grow(
        "annotated functions",
        1000,
        folder,
        lambda count: {"pkg/m.py": "".join(map(function.format, range(count)))},
    )
    for count in (3_000, 30_000):
        project = folder / f"line{count}"
        lines_project(project, 0, "echo 1..1; echo ok 1")
        (project / "mutate.yaml").write_text(
            "runner: tap\ncommand: [sh, test.sh]\ntests: [test.sh]\n"
        )
        (project / "table.py").write_text(f"TABLE = {list(range(10_000, 10_000 + count))}\n")
        commit(project)
        path = project.with_suffix(".json")
        timed = run(project, "/usr/bin/time", "-f", "%M", MUTATE, "gate", "--record", str(path))
        peak = int(timed.output.split()[-1]) / 1000
        show(
            "growth",
            f"{count} numbers on a line, all judged: {timed.seconds:.1f} s, a record of {path.stat().st_size / 1e6:.1f} MB, a peak of {peak:.0f} MB",
        )


COSTS: dict[str, Callable[[Path], None]] = {
    "overhead": overhead,
    "scaling": scaling,
    "memory": memory,
    "large-suite": large_suite,
    "large-reports": large_reports,
    "large-records": large_records,
    "growth": growth,
    "gate": gate,
    "operators": operators,
}
