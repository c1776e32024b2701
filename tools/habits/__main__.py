"""Compares each default verdict with that of --cold."""

from __future__ import annotations

import argparse
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from .project import DIALECTS, write

ROOT = Path(__file__).resolve().parents[2]
MUTATE = os.environ.get("MUTATE", str(ROOT / "build/src/mutate"))
DEPS = Path(subprocess.check_output([ROOT / "tools/setup", "--where"], text=True).strip())
PACKAGES = {"vitest": "vitest4", "jest": "node", "mocha": "node", "node": "node"}


def judge(folder: Path, *flags: str) -> list[dict[str, Any]]:
    argv = [MUTATE, "spec.json", "--allow-dirty", "--record", "../record.json", *flags]
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    path = folder / "../record.json"
    record: dict[str, Any] = (
        json.loads(path.read_text()) if path.exists() else {"problem": "refused"}
    )
    if "problem" in record:
        sys.exit(f"{folder}: {done.stdout}{done.stderr}")
    return [entry for entry in record["mutants"] if not entry["control"]]


def verdict(entry: dict[str, Any]) -> str:
    return f"{entry['verdict']} {entry.get('reason', '')}".strip()


def compare(runner: str, seed: int, most_mutants: int, tally: Counter[str]) -> None:
    """A project on which they differ is kept."""
    folder = Path(tempfile.mkdtemp(prefix=f"{runner}-{seed}-"), "project")
    folder.mkdir()
    habits = write(folder, runner, seed, most_mutants)
    if runner in PACKAGES:
        (folder / "node_modules").symlink_to(DEPS / PACKAGES[runner] / "node_modules")
    pairs = list(zip(judge(folder), judge(folder, "--cold"), strict=True))
    wrong = [(default, cold) for default, cold in pairs if verdict(default) != verdict(cold)]
    for default, cold in wrong:
        print(
            f"{folder}: {default['id']} ({default['why']}) is {verdict(default)}, but cold {verdict(cold)}"
        )
    warm = sum(default["method"] == "warm" for default, _ in pairs)
    traced = sum("executedBy" in default for default, _ in pairs)
    counts = f"{len(pairs)} mutants, {warm} warm, {traced} traced"
    print(f"{runner} {seed}: {counts}: {', '.join(habits)}", flush=True)
    tally.update(projects=1, mutants=len(pairs), warm=warm, traced=traced, differences=len(wrong))
    if not wrong:
        shutil.rmtree(folder.parent)


def main() -> int:
    parser = argparse.ArgumentParser("tools/differential", description=__doc__)
    parser.add_argument("runners", nargs="*", default=list(DIALECTS), metavar="RUNNER")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--minutes", type=float, default=0, help="go on to later seeds for so long")
    parser.add_argument("--mutants", type=int, default=6, help="at most so many in a project")
    options = parser.parse_args()
    end = time.monotonic() + options.minutes * 60
    tally: Counter[str] = Counter()
    for seed in itertools.count(options.seed):
        for runner in options.runners:
            compare(runner, seed, options.mutants, tally)
        if time.monotonic() >= end:
            break
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    return bool(tally["differences"])


sys.exit(main())
