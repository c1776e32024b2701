"""A fixture for each real runner, and the verdict that each situation must get there."""

import shutil
from dataclasses import dataclass, field

from harness import PYTEST, PYTEST_9, need, python, shell, vitest

KILLED, UNLOADED, UNVIABLE = "killed test", "killed file", "unviable"
CRASH, MISSING, FLAKY = "inconclusive crash", "inconclusive missing", "inconclusive flaky"

CHECK = "return age >= 18"
EDITS = {
    "javascript": {
        "broken": (CHECK, "return age >= )"),
        "throws": ("// Legal age.", "throw new Error('at import'); // Legal age."),
        "crash": (CHECK, "process.kill(process.pid, 'SIGKILL'); return age >= 18"),
        "exit": (CHECK, "process.exit(0)"),
        "hang": (CHECK, "for (;;)"),
        "skipped": ("SKIP = false", "SKIP = true"),
    },
    "python": {
        "broken": (CHECK, "return age >= )"),
        "throws": ("SKIP = False", "raise ValueError('at import')"),
        "crash": (CHECK, "import os; os.abort()"),
        "exit": (CHECK, "import os; os._exit(0)"),
        "hang": (CHECK, "while True: pass"),
        "skipped": ("SKIP = False", "SKIP = True"),
    },
    "rust": {
        "broken": (CHECK, 'return age >= "18"'),
        "warned": (CHECK, "let unused = 1; return age > 18"),
        "crash": (CHECK, "std::process::abort()"),
        "exit": (CHECK, "std::process::exit(0)"),
        "hang": (CHECK, "loop {}"),
        "skipped": ("#[test]\n    fn child", "#[test] #[ignore]\n    fn child"),
        "unbuilt": ("age > 17", "age > 16"),
    },
    "go": {
        "broken": (CHECK, 'return age >= "18"'),
        "throws": ("// Legal age.", 'func init() { panic("at start") } // Legal age.'),
        "panic": (CHECK, 'panic("in a test")'),
        "crash": (CHECK, "os.Exit(1); return true"),
        "exit": (CHECK, "syscall.Exit(0); return true"),
        "hang": (CHECK, "for {\n}"),
        "skipped": ("SKIP = false", "SKIP = true"),
    },
    "c": {
        "broken": (CHECK, "return age >= )"),
        "warned": (CHECK, "int unused; return age > 18"),
        "crash": (CHECK, "abort()"),
        "exit": (CHECK, "exit(0)"),
        "hang": (CHECK, "for (;;)"),
        "skipped": ("SKIP = false", "SKIP = true"),
        "unbuilt": ("age > 17", "age > 16"),
    },
    "shell": {
        "broken": ('[ "$1" -ge 18 ]', "fi"),
        "crash": ('[ "$1" -ge 18 ]', "kill -KILL $$"),
        "exit": ('[ "$1" -ge 18 ]', "exit 0"),
        "hang": ('[ "$1" -ge 18 ]', "while :; do :; done"),
        "skipped": ("SKIP=false", "SKIP=true"),
    },
}
USUAL = {
    "broken": UNVIABLE,
    "throws": UNLOADED,
    "warned": KILLED,
    "panic": KILLED,
    "crash": CRASH,
    "exit": CRASH,
    "hang": "inconclusive timeout",
    "skipped": MISSING,
    "unbuilt": "inconclusive unreached",
    "twin": KILLED,
}


@dataclass
class Case:
    language: str
    prepare: object
    # Where it differs from the usual. None leaves a situation out.
    expected: dict = field(default_factory=dict)
    shortcut: str = "cold"


def javascript(runner, test, packages="node"):
    def prepare(project):
        project.use("javascript", "adult.mjs", runner=runner, tests=[test]).use_packages(packages)

    return prepare


def rust(runner, **keys):
    def prepare(project):
        need(shutil.which("cargo"), "cargo")
        project.use("rust", "src/lib.rs", runner=runner, tests=["lib", "tests/outside.rs"], **keys)
        if runner:
            project.use_conda()

    return prepare


def c(runner, test, **keys):
    return lambda project: project.use("c", "adult.c", runner=runner, tests=[test], **keys)


def junit(project):
    python(project).defaults.update(runner="junit", command=[*PYTEST, "--junitxml={report}"])


VITEST = {"exit": KILLED, "retry": FLAKY}
OUTSIDE = "inconclusive outside"
CASES = {
    "vitest3": Case("javascript", lambda project: vitest(project, 3), VITEST, "warm"),
    "vitest4": Case("javascript", vitest, VITEST, "warm"),
    "vitest5": Case("javascript", lambda project: vitest(project, 5), VITEST, "warm"),
    "jest": Case(
        "javascript",
        javascript("jest", "jest.test.js"),
        {"retry": FLAKY},
        "warm",
    ),
    "jest29": Case(
        "javascript", javascript("jest", "jest.test.js", "jest29"), {"retry": FLAKY}, "warm"
    ),
    "mocha": Case("javascript", javascript("mocha", "mocha.test.mjs"), {"retry": FLAKY}, "warm"),
    "node": Case("javascript", javascript("node", "node.test.mjs"), {}, "warm"),
    "pytest7": Case("python", python, {}, "warm"),
    "pytest9": Case(
        "python",
        lambda project: python(project.use_conda(), PYTEST_9),
        {"retry": FLAKY},
        "warm",
    ),
    "cargo": Case("rust", rust(None), {}, "kept-build"),
    "nextest": Case(
        "rust",
        rust("nextest", args=["--retries=1"]),
        {"crash": KILLED, "exit": "survived", "retry": FLAKY},
    ),
    "go": Case(
        "go",
        lambda project: project.use("go", "adult.go", tests=["."]).use_conda(),
        {},
        "kept-build",
    ),
    "meson": Case("c", c(None, "adult"), {"crash": KILLED}, "kept-build"),
    "ctest": Case(
        "c",
        c("ctest", "adult"),
        {"crash": KILLED, "exit": "survived"},
        "kept-build",
    ),
    "gtest": Case(
        "c",
        c("gtest", "test_gtest", args=["-DWITH_GTEST=ON"]),
        {"twin": None},
        "kept-build",
    ),
    "junit": Case("python", junit, {"throws": OUTSIDE}),
    "tap": Case("shell", shell),
}
