"""Throwaway projects, and mutate run on them as a user runs it."""

import json
import os
import re
import shutil
import subprocess
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MUTATE = str(Path(os.environ.get("MUTATE", ROOT / "build/src/mutate")).resolve())
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
DEPS = Path(os.environ.get("MUTATE_DEPS", CACHE / "mutate-dev"))
CONDA = DEPS / "conda/bin"
ALL = bool(os.environ.get("MUTATE_TEST_ALL"))
PYTEST = ["/usr/bin/python3", "-m", "pytest"]
PYTEST_9 = [str(CONDA / "python3"), "-m", "pytest"]


def need(condition, what):
    """Under CI, a missing tool fails its tests."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{what} is missing; run tools/setup"
        )


def thorough(*values):
    """A parameter that only `tools/test --all` tries."""
    return pytest.param(*values, marks=pytest.mark.thorough)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.005)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def mutant(id, file, find, replace, **more):
    return {"id": id, "file": file, "find": find, "replace": replace, "why": "A fault.", **more}


def control(file):
    return mutant("control", file, "Legal age.", "The legal age.", control=True)


@dataclass
class Result:
    status: int
    out: str
    err: str
    record: dict | None

    @property
    def text(self):
        return self.out + self.err

    @property
    def entries(self):
        return {entry["id"]: entry for entry in self.record["mutants"]}

    @property
    def real(self):
        return [entry for entry in self.record["mutants"] if not entry["control"]]

    @property
    def verdicts(self):
        """As in {"a": "killed test", "b": "survived", "c": "inconclusive crash"}."""
        assert self.record, self.text
        return {
            entry["id"]: f"{entry['verdict']} {entry.get('by', entry.get('reason', ''))}".strip()
            for entry in self.real
        }

    def is_void(self, *words):
        assert self.status == 2, self.text
        assert self.record["status"] == "invalid"
        assert {entry["verdict"] for entry in self.record["mutants"]} == {"void"}
        assert "  killed " not in self.out
        return self.says(*words)

    def is_refused(self, *words):
        assert (self.status, self.record) == (2, None), self.text
        return self.says(*words)

    def says(self, *words):
        for word in words:
            assert word in self.text, self.text
        return True


class Project:
    def __init__(self, base, flags=()):
        self.base = base
        self.path = base / "project"
        self.flags = list(flags)
        self.prefix = []
        self.defaults = {}
        self.source = None
        # For what a test's own tests remember from run to run.
        self.outside = base / "outside"
        self.tmp = base / "tmp"
        for folder in (self.path, self.outside, self.tmp):
            folder.mkdir()
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("GIT", "PYTHON", "PYTEST", "MALLOC_", "CARGO_TARGET"))
            # These only slow down each start of Node, and each panic.
            and name not in ("NODE_EXTRA_CA_CERTS", "RUST_BACKTRACE")
        }
        self.env = inherited | {
            "TMPDIR": str(self.tmp),
            "OUTSIDE": str(self.outside),
            "DOWN": str(self.outside / "down"),
            "GIT_CONFIG_GLOBAL": os.devnull,
            **{f"GIT_{who}_NAME": "test" for who in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{who}_EMAIL": "test@example.invalid" for who in ("AUTHOR", "COMMITTER")},
        }
        self.git("init", "-q", "-b", "main", "--template=")
        self.write(
            ".gitignore", "node_modules\n__pycache__\n.pytest_cache\ntarget\nCargo.lock\nignored\n"
        )

    def git(self, *arguments):
        return self.sh("git", *arguments)

    def sh(self, *argv):
        done = subprocess.run(
            argv, cwd=self.path, env=self.env, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "work")
        return self

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        )
        return self

    def read(self, name):
        return (self.path / name).read_text()

    def edit(self, name, find, replace):
        assert find in self.read(name)
        return self.write(name, self.read(name).replace(find, replace, 1).encode())

    def prepend(self, name, text):
        return self.write(name, (textwrap.dedent(text) + "\n" + self.read(name)).encode())

    def append(self, name, text):
        return self.write(name, (self.read(name) + "\n" + textwrap.dedent(text) + "\n").encode())

    def use(self, fixture, source, **defaults):
        shutil.copytree(ROOT / "fixtures" / fixture, self.path, dirs_exist_ok=True)
        self.source, self.defaults = source, defaults
        return self

    def use_packages(self, name):
        need((DEPS / name / "node_modules").is_dir(), name)
        (self.path / "node_modules").symlink_to(DEPS / name / "node_modules")
        return self

    def use_conda(self):
        need(CONDA.is_dir(), "conda-forge's tools")
        self.env["PATH"] = f"{CONDA}:{self.env['PATH']}"
        return self

    def mutant(self, id, find, replace, **more):
        return mutant(id, self.source, find, replace, **more)

    def spec(self, *mutants, **keys):
        """Commits a spec of these mutants, with a control unless one is among them."""
        controls = [] if any(each.get("control") for each in mutants) else [control(self.source)]
        spec = {**self.defaults, **keys, "mutants": [*mutants, *controls]}
        spec = {key: value for key, value in spec.items() if value is not None}
        return self.write("spec.yaml", json.dumps(spec, indent=1).encode()).commit()

    def start(self, *arguments, cwd=".", **options):
        return subprocess.Popen(
            [*self.prefix, MUTATE, *arguments],
            cwd=self.path / cwd,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **options,
        )

    def records(self):
        return sorted(self.path.glob(".mutate/rounds/*/record.json"))

    def finish(self, process, before=()):
        try:
            out, err = process.communicate(timeout=300)
        finally:
            process.kill()
        new = [path for path in self.records() if path not in before]
        record = json.loads(new[-1].read_bytes()) if new else None
        assert b"Sanitizer" not in err and b"runtime error" not in err, err.decode()
        err = re.sub(rb"==\d+==WARNING: ASan doesn't fully support makecontext.*\n", b"", err)
        return Result(
            process.returncode, out.decode(errors="surrogateescape"), err.decode(), record
        )

    def run(self, *arguments, cwd="."):
        before = self.records()
        return self.finish(self.start(*arguments, cwd=cwd), before)

    def round(self, *flags):
        return self.run("spec.yaml", "--retry-wait", "0", *self.flags, *flags)

    def judge(self, *mutants, **keys):
        return self.spec(*mutants, **keys).round()

    def snapshot(self):
        """Every file of the checkout, but mutate's own folder and Python's caches."""
        return {
            str(path.relative_to(self.path)): (path.read_bytes(), path.stat().st_mode)
            for path in self.path.rglob("*")
            if path.is_file() and not {".mutate", "__pycache__"} & set(path.parts)
        }


def shell(project):
    return project.use(
        "shell", "adult.sh", runner="tap", command=["sh", "test.sh"], tests=["test.sh"]
    )


def python(project, command=PYTEST):
    return project.use("python", "adult.py", command=command, tests=["test_adult.py"])


def vitest(project, version=4):
    project.use("javascript", "adult.mjs", tests=["vitest.test.mjs"]).use_packages(
        f"vitest{version}"
    )
    project.write("package.json", '{"type": "module", "devDependencies": {"vitest": "*"}}')
    return project.use_conda() if version == 5 else project


def boundary(project, id="boundary", **more):
    find, replace = ("-ge 18", "-gt 18") if project.source.endswith(".sh") else (">= 18", ">  18")
    return project.mutant(id, find, replace, **more)


def untested(project, id="untested", **more):
    return project.mutant(id, " + 1", " - 1", **more)


def agree(project, *mutants, cold_since=None, **keys):
    """The default round, after checking that it took its shortcut for every mutant, or gave it up for
    the reason `cold_since`. With `--all`, a cold round must give the same verdicts."""
    result = project.judge(*mutants, **keys)
    if ALL:
        assert result.verdicts == project.round("--cold").verdicts, result.text
    if cold_since:
        assert result.says("ran cold", cold_since)
    else:
        assert all("shortcut" in entry["runs"][0] for entry in result.real), result.text
    return result
