"""Whole rounds beside the plain loop and Stryker, with every verdict compared."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from .common import MUTATE, commit, must, mutate, run, show
from .workloads import Workload

# The plain loop gives a hang about as long as mutate does.
HANG_FLOOR, HANG_MULTIPLE = 2, 4


def outcome(entry: dict[str, Any]) -> str:
    """A verdict, as far as an exit status can tell it."""
    if entry["verdict"] in ("survived", "equivalent") or entry.get("reason") == "unreached":
        return "passes"
    return "hangs" if entry.get("reason") in ("timeout", "memory") else "fails"


def run_plainly(
    folder: Path, workload: Workload, mutant: dict[str, Any] | None, limit: float | None
) -> tuple[float, str]:
    path = folder / mutant["file"] if mutant else None
    original = path.read_bytes() if path else b""
    seconds, result = 0.0, "passes"
    if path and mutant:
        path.write_bytes(original.replace(mutant["find"].encode(), mutant["replace"].encode()))
    for command in workload.plain:
        step = run(folder, *command, limit=limit)
        seconds += step.seconds
        result = "hangs" if step.status is None else "fails" if step.status else result
    if path:
        path.write_bytes(original)
        for cached in path.parent.glob(f"__pycache__/{path.stem}.*"):
            cached.unlink()
    return seconds, result


def plain_loop(
    folder: Path, workload: Workload, mutants: list[dict[str, Any]], sample: int
) -> tuple[float, dict[str, str]]:
    """Its time for all mutants, scaled up if only a sample of them is run."""
    run_plainly(folder, workload, None, None)
    clean, _ = run_plainly(folder, workload, None, None)
    count = min(sample, len(mutants))
    seconds = 0.0
    results: dict[str, str] = {}
    for mutant in (mutants[i * len(mutants) // count] for i in range(count)):
        limit = HANG_FLOOR + HANG_MULTIPLE * max(clean, seconds / max(len(results), 1))
        taken, results[mutant["id"]] = run_plainly(folder, workload, mutant, limit)
        seconds += taken
    return clean + seconds * len(mutants) / count, results


def run_stryker(folder: Path) -> tuple[float, dict[str, str]]:
    seconds = run(
        folder, "node", "node_modules/@stryker-mutator/core/bin/stryker.js", "run"
    ).seconds
    report = "reports/mutation/mutation.json"
    (folder / "spec.yaml").write_text(must(folder, MUTATE, "import", report))
    commit(folder)
    meaning = {"Survived": "passes", "NoCoverage": "passes", "Timeout": "hangs"}
    files = json.loads((folder / report).read_text())["files"].values()
    return seconds, {
        each["id"]: meaning.get(each["status"], "fails")
        for file in files
        for each in file["mutants"]
    }


def compare(
    name: str,
    peer: str,
    seconds: float,
    ours: float,
    theirs: dict[str, str],
    verdicts: dict[str, str],
) -> bool:
    differing = [
        f"{key} ({verdicts[key]}, not {theirs[key]})"
        for key in theirs
        if theirs[key] != verdicts[key]
    ]
    agreement = f"differs on {', '.join(differing)}" if differing else f"agrees on {len(theirs)}"
    show(name, f"{peer}: {seconds:.1f} s, {seconds / ours:.1f}x; {agreement}")
    return not differing


def compare_with_cold(
    name: str, folder: Path, arguments: tuple[str, ...], seconds: float, record: dict[str, Any]
) -> bool:
    cold, cold_record = mutate(folder, *arguments, "--cold")
    ours, theirs = (
        {
            entry["id"]: f"{entry['verdict']} {entry.get('reason', '')}".strip()
            for entry in each["mutants"]
        }
        for each in (record, cold_record)
    )
    return compare(name, "--cold", cold.seconds, seconds, theirs, ours)


def measure(name: str, folder: Path, workload: Workload, options: argparse.Namespace) -> bool:
    """Returns whether the verdicts agree with those of plain runs."""
    stryker = run_stryker(folder) if workload.stryker else None
    mutants = yaml.safe_load((folder / workload.spec).read_text())["mutants"]
    plain = plain_loop(folder, workload, mutants, options.sample) if options.sample else None
    result, record = mutate(folder, workload.spec)
    counts = Counter(entry["verdict"] for entry in record["mutants"] if not entry["control"])
    methods = Counter(entry["method"] for entry in record["mutants"] if not entry["control"])
    show(
        name,
        f"mutate: {result.seconds:.1f} s; {dict(counts)}; {dict(methods)} {' '.join(record['notes'])}",
    )
    outcomes = {entry["id"]: outcome(entry) for entry in record["mutants"]}
    agrees = True
    if stryker:
        compare(name, "Stryker", stryker[0], result.seconds, stryker[1], outcomes)
    if plain:
        label = (
            "plain loop" if len(plain[1]) == len(mutants) else "plain loop, scaled from a sample"
        )
        agrees = compare(name, label, plain[0], result.seconds, plain[1], outcomes)
    if options.cold:
        agrees &= compare_with_cold(name, folder, (workload.spec,), result.seconds, record)
    return agrees
