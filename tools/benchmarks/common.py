"""Running and timing commands in a throwaway repository."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DEPS = Path(os.environ["MUTATE_DEPS"])
MUTATE = str(ROOT / "build/src/mutate")
PYTHON = "/usr/bin/python3"

# Node 22 and Go come from conda-forge. Python caches its bytecode, as it does for most users.
ENV = {**os.environ, "PATH": f"{DEPS}/conda/bin:{os.environ['PATH']}", "CARGO_NET_OFFLINE": "true"}
for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "PYTHONPATH", "RUST_BACKTRACE"):
    ENV.pop(name, None)


@dataclass
class Run:
    seconds: float
    # None if it passed its time limit.
    status: int | None
    output: str


def run(folder: Path, *argv: str, limit: float | None = None) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        argv,
        cwd=folder,
        env=ENV,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        text=True,
        errors="replace",
    ) as process:
        try:
            output = process.communicate(timeout=limit)[0]
            return Run(time.perf_counter() - start, process.returncode, output)
        except subprocess.TimeoutExpired:
            return Run(time.perf_counter() - start, None, "")
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def must(folder: Path, *argv: str) -> str:
    result = run(folder, *argv)
    if result.status != 0:
        raise SystemExit(f"{' '.join(argv)} failed:\n{result.output}")
    return result.output


def commit(folder: Path) -> None:
    must(folder, "git", "init", "-q")
    must(folder, "git", "add", "-A")
    identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.invalid")
    must(
        folder, "git", *identity, "-c", "gc.auto=0", "commit", "-q", "--allow-empty", "-m", "bench"
    )


def mutate(folder: Path, *arguments: str) -> tuple[Run, dict[str, Any]]:
    """One round with no history, and its record."""
    must(folder, "rm", "-rf", ".mutate")
    path = folder.with_suffix(".json")
    result = run(folder, MUTATE, *arguments, "--record", str(path))
    record = json.loads(path.read_text()) if path.exists() else {"problem": "refused"}
    if "problem" in record:
        raise SystemExit(result.output)
    return result, record


def show(name: str, text: str) -> None:
    print(f"{name:<14} {text}", flush=True)
