"""The same situations under every real runner."""

import shutil
from dataclasses import dataclass, field

import pytest
from harness import PYTEST, PYTEST_9, boundary, need, python, shell, untested, vitest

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


def javascript(runner, test):
    def prepare(project):
        project.use("javascript", "adult.mjs", runner=runner, tests=[test]).use_packages("node")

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


VITEST = {"broken": UNLOADED, "exit": KILLED, "retry": FLAKY}
OUTSIDE = "inconclusive outside"
CASES = {
    "vitest3": Case("javascript", lambda project: vitest(project, 3), VITEST),
    "vitest4": Case("javascript", vitest, VITEST, "warm"),
    "vitest5": Case("javascript", lambda project: vitest(project, 5), VITEST, "warm"),
    "jest": Case(
        "javascript",
        javascript("jest", "jest.test.js"),
        {"broken": UNLOADED, "retry": FLAKY},
        "warm",
    ),
    "mocha": Case(
        "javascript", javascript("mocha", "mocha.test.mjs"), {"broken": UNLOADED, "retry": FLAKY}
    ),
    "node": Case("javascript", javascript("node", "node.test.mjs"), {"broken": UNLOADED}),
    "pytest7": Case("python", python, {"broken": UNLOADED}, "warm"),
    "pytest9": Case(
        "python",
        lambda project: python(project.use_conda(), PYTEST_9),
        {"broken": UNLOADED, "retry": FLAKY},
        "warm",
    ),
    "cargo": Case("rust", rust(None), {"broken": UNVIABLE}, "kept-build"),
    "nextest": Case(
        "rust",
        rust("nextest", args=["--retries=1"]),
        {"broken": UNVIABLE, "crash": KILLED, "exit": "survived", "retry": FLAKY},
    ),
    "go": Case(
        "go",
        lambda project: project.use("go", "adult.go", tests=["."]).use_conda(),
        {"broken": UNVIABLE},
        "kept-build",
    ),
    "meson": Case("c", c(None, "adult"), {"broken": UNVIABLE, "crash": KILLED}, "kept-build"),
    "ctest": Case(
        "c",
        c("ctest", "adult"),
        {"broken": UNVIABLE, "crash": KILLED, "exit": "survived"},
        "kept-build",
    ),
    "gtest": Case(
        "c",
        c("gtest", "test_gtest", args=["-DWITH_GTEST=ON"]),
        {"broken": UNVIABLE, "twin": None},
        "kept-build",
    ),
    "junit": Case("python", junit, {"broken": OUTSIDE, "throws": OUTSIDE}),
    "tap": Case("shell", shell, {"broken": CRASH}),
}


@pytest.mark.parametrize("cold", [False, True], ids=["default", "cold"])
@pytest.mark.parametrize("name", CASES)
def test_each_situation_gets_its_verdict(project, name, cold):
    case = CASES[name]
    if cold and case.shortcut == "cold":
        project.flags += ["--isolation", "copy"]
    case.prepare(project)
    edits = EDITS[case.language] | {"twin": ('"second"', '"2nd"'), "retry": ('"steady"', '"shaky"')}
    expected = {
        id: verdict for id, verdict in (USUAL | case.expected).items() if id in edits and verdict
    }
    # These three have the same size and come within a second, which defeats caches that go by time.
    first = [boundary(project), untested(project), boundary(project, "again")]
    project.spec(*first, *(project.mutant(id, *edits[id]) for id in expected))
    before = project.snapshot()

    result = project.round(*(["--cold"] if cold else []))

    assert result.verdicts == {
        "boundary": KILLED,
        "untested": "survived",
        "again": KILLED,
        **expected,
    }, result.text
    assert result.entries["boundary"]["method"] == ("cold" if cold else case.shortcut), result.text
    assert result.entries["untested"]["method"] == ("cold" if cold else case.shortcut)
    assert result.status == 2
    assert project.snapshot() == before
    if expected["broken"] in (UNLOADED, UNVIABLE):
        assert any(
            word in result.entries["broken"]["detail"].lower()
            for word in ("error", "mismatched", "unexpected")
        )
    if name not in ("junit", "tap", "gtest"):
        assert result.record["suites"][0]["version"][0] in "0123456789"


@pytest.mark.parametrize(
    "name", [name for name in CASES if name not in ("vitest3", "vitest5", "pytest9")]
)
def test_a_suite_that_refuses_to_start_kills_nothing(project, name):
    case = CASES[name]
    case.prepare(project)
    if case.language == "rust":
        project.append(
            "tests/outside.rs",
            '#[test] fn up() { assert!(!std::path::Path::new(env!("DOWN")).exists()) }',
        )
    # The service goes down once the harmless mutant is planted, and stays down.
    trigger = f'grep -q " - 1" {project.source} && touch "$DOWN"; true'
    project.spec(untested(project), build=["sh", "-c", trigger])
    if name == "gtest":
        project.spec(
            untested(project),
            tests=["ignored/test_gtest"],
            args=None,
            build=[
                "sh",
                "-c",
                f"cmake -B ignored -DWITH_GTEST=ON && make -C ignored && {{ {trigger}; }}",
            ],
        )

    result = project.round("--retries", "1")

    assert result.is_void("control")


@pytest.mark.parametrize("mode", ["overlay", "copy", "in-place"])
def test_a_build_cache_outside_is_private_and_keeps_no_mutant(project, mode):
    rust(None)(project)
    project.env["CARGO_TARGET_DIR"] = str(project.outside / "target")
    project.spec(boundary(project), boundary(project, "again"), untested(project))
    project.sh("cargo", "test", "--lib", "--no-run")
    before = {path: path.read_bytes() for path in project.outside.rglob("*") if path.is_file()}

    result = project.round("--isolation", mode)

    assert result.verdicts == {"boundary": KILLED, "again": KILLED, "untested": "survived"}
    assert {
        path: path.read_bytes() for path in project.outside.rglob("*") if path.is_file()
    } == before
    project.sh("cargo", "test", "--lib")


def test_meson_leaves_the_users_build_alone_and_holds_the_tests_sources_to_head(anywhere):
    c(None, "adult")(anywhere).spec(boundary(anywhere))
    anywhere.sh("meson", "setup", "ignored")
    result = anywhere.round()
    assert result.entries["boundary"]["killedBy"]["name"] == "eighteen_is_an_adult"
    assert "test_cmocka.c" in [file["path"] for file in result.record["files"]]
    anywhere.sh("meson", "test", "-C", "ignored")

    anywhere.append("test_cmocka.c", "/* edited */")
    assert anywhere.round().is_void("test_cmocka.c differs from its content in HEAD")


@pytest.mark.parametrize(("default", "args"), [("true", None), ("false", ["--setup=strict"])])
def test_a_meson_test_setup_applies(project, default, args):
    c(None, "adult")(project).write(
        "strict.sh", '! grep -q "age - 1" "${0%/*}/adult.c" && exec "$@"\n'
    )
    project.append(
        "meson.build",
        f"add_test_setup('strict', is_default: {default},"
        " exe_wrapper: ['sh', meson.current_source_dir() / 'strict.sh'])",
    )
    result = project.judge(boundary(project), untested(project), args=args)
    assert result.verdicts["boundary"] == KILLED
    assert result.verdicts["untested"] != "survived"
    assert result.says("ran cold")


def test_a_sanitized_meson_build_is_run_by_meson(project):
    result = c(None, "adult")(project).judge(boundary(project), args=["-Db_sanitize=undefined"])
    assert (result.verdicts, result.real[0]["method"]) == ({"boundary": KILLED}, "cold")


def test_mesons_own_time_limit_fails_a_test_in_a_kept_build(project):
    c(None, "plain")(project).write(
        "plain.c", "int next_year(int age);\nint main(void) { return !next_year(1); }\n"
    )
    project.append(
        "meson.build", "test('plain', executable('plain', 'plain.c', 'adult.c'), timeout: 1)"
    )
    slow = project.mutant("slow", "age + 1", "({ int usleep(); usleep(1200000); age + 1; })")
    (entry,) = project.judge(slow).real
    assert (entry["verdict"], entry["method"]) == ("killed", "kept-build")


def test_a_meson_test_that_runs_anothers_program_gets_this_mutants(project):
    c(None, "user")(project).write(
        "tool.c",
        "int next_year(int age);\nint main(int argc, char **argv) { return argv[1] && next_year(1) != 2; }\n",
    )
    project.write(
        "user.c", '#include <stdlib.h>\nint main(void) { return !!system("./tool check"); }\n'
    )
    project.append(
        "meson.build",
        "test('user', executable('user', 'user.c'))\ntest('tool', executable('tool', 'tool.c', 'adult.c'))",
    )
    result = project.judge(untested(project), boundary(project), tests=["user", "tool"], jobs=1)
    assert result.verdicts == {"untested": KILLED, "boundary": "survived"}


def test_meson_names_its_tests_when_one_is_unknown(project):
    assert (
        c(None, "adlut")(project).judge(boundary(project)).is_void("no test named `adlut`", "adult")
    )


def test_the_runner_and_its_root_are_found_in_a_cargo_workspace(project):
    rust(None)(project)
    (project.path / "crates/adult").mkdir(parents=True)
    for name in ("Cargo.toml", "src", "tests"):
        (project.path / name).rename(project.path / "crates/adult" / name)
    project.write("Cargo.toml", '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n')
    project.source = "crates/adult/src/lib.rs"

    result = project.judge(
        boundary(project),
        project.mutant("twin", '"second"', '"2nd"'),
        tests=["lib", "crates/adult/tests/outside.rs"],
    )

    assert result.verdicts == {"boundary": KILLED, "twin": KILLED}
    assert result.record["suites"][0]["root"] == "crates/adult"


def test_a_package_that_pnpm_links_is_seen(private):
    private.use_packages("node")
    (private.path / "node_modules").rename(private.outside / "tools")
    private.write("package.json", '{"private": true}').write(
        "pnpm-workspace.yaml", "packages: [packages/*]\n"
    )
    private.write(
        "packages/adult/package.json", '{"name": "adult", "version": "1.0.0", "main": "index.js"}'
    )
    private.write(
        "packages/adult/index.js", "// Legal age.\nexports.isAdult = (age) => age >= 18;\n"
    )
    private.write(
        "packages/app/package.json",
        '{"name": "app", "scripts": {"test": "node --test"}, "dependencies": {"adult": "workspace:*"}}',
    )
    private.write(
        "packages/app/a.test.js",
        'require("node:test")("18", () => require("assert").ok(require("adult").isAdult(18)));',
    )
    private.sh(
        str(private.outside / "tools/.bin/pnpm"),
        "install",
        "--offline",
        "--store-dir",
        str(private.outside / "store"),
    )
    private.source = "packages/adult/index.js"

    result = private.judge(boundary(private), tests=["packages/app/a.test.js"])

    assert result.verdicts == {"boundary": KILLED}
    assert (result.record["suites"][0]["runner"], result.record["suites"][0]["root"]) == (
        "node",
        "packages/app",
    )


def test_pytest_runs_in_the_projects_own_environment(anywhere):
    python(anywhere, None).append(".gitignore", ".venv")
    anywhere.sh(
        "/usr/bin/python3", "-m", "venv", "--without-pip", "--system-site-packages", ".venv"
    )
    anywhere.append(
        "test_adult.py",
        "def test_place():\n    import sys\n    assert sys.prefix.endswith('.venv')",
    )
    assert anywhere.judge(boundary(anywhere)).verdicts == {"boundary": KILLED}


def test_pytest_under_xdist_runs_cold_and_says_so(project):
    python(project.use_conda(), PYTEST_9)
    result = project.judge(boundary(project), untested(project), args=["-n", "2"])
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}
    assert result.says("ran cold", "xdist")


@pytest.mark.parametrize(
    ("report", "words"),
    [
        ("<testsuite><testcase name='a'/>", "line 1"),
        (
            "<!DOCTYPE a [<!ENTITY e 'x'>]><testsuite><testcase name='&e;'/></testsuite>",
            "expands no entities",
        ),
        ("<html/>", "does not start with"),
    ],
)
def test_a_report_that_cannot_be_read_gives_no_verdict(project, report, words):
    shell(project).write("bad.xml", report)
    script = """grep -q -- '-gt 18' adult.sh && cat bad.xml || echo '<testsuite><testcase name="a"/></testsuite>'"""
    result = project.judge(boundary(project), runner="junit", command=["sh", "-c", script])
    assert result.verdicts == {"boundary": CRASH}
    assert result.says(words)


def test_a_report_past_its_limit_is_not_read(project):
    script = """grep -q -- '-gt 18' adult.sh && truncate -s 200M "$0" || sh test.sh >"$0" """
    result = shell(project).judge(boundary(project), command=["sh", "-c", script, "{report}"])
    assert result.verdicts == {"boundary": CRASH}
    assert result.says("larger than the limit of 128 MB")


def test_a_missing_program_is_named(project):
    result = shell(project).judge(boundary(project), command=["no-such-program"])
    assert result.is_void("cannot run no-such-program")


def test_a_kept_rust_build_runs_with_the_environment_that_cargo_gives(project):
    rust(None)(project)
    project.write(".cargo/config.toml", '[env]\nFULL = "1"\n').append(
        "src/lib.rs",
        """
        pub fn limit() -> u32 { 70 }
        #[test]
        fn full() { assert!(std::env::var("FULL").is_err() || limit() == 7 * 10); }
        """,
    )
    entry = project.judge(project.mutant("limit", "{ 70 }", "{ 71 }")).entries["limit"]
    assert (entry["verdict"], entry["method"]) == ("killed", "kept-build")


@pytest.mark.parametrize("runner", ["vitest4", "jest"])
@pytest.mark.parametrize(
    ("setting", "check"),
    [
        ("events.defaultMaxListeners = 50", "events.defaultMaxListeners === 50"),
        ("util.inspect.defaultOptions.depth = 9", "util.inspect.defaultOptions.depth === 9"),
        ("process.umask(0o75)", "process.umask() === 0o75"),
        ("process.stdout.columns = 99", "process.stdout.columns === 99"),
    ],
    ids=["accessor", "nested", "umask", "stdout"],
)
def test_a_mutant_inherits_no_setting_from_clean_code(project, runner, setting, check):
    CASES[runner].prepare(project)
    imports = 'import events from "node:events"; import util from "node:util";'
    project.append("adult.mjs", f"{imports}\nexport function setUp() {{ {setting}; }}")
    project.append(
        project.defaults["tests"][0],
        f'{imports} import {{setUp}} from "./adult.mjs";'
        f'it("set", () => {{ setUp(); if (!({check})) throw new Error("unset"); }});',
    )
    assert project.judge(project.mutant("unset", setting, "")).verdicts == {"unset": KILLED}


def test_a_lasting_jest_sees_each_mutant_under_node_22(project):
    CASES["jest"].prepare(project.use_conda())
    result = project.judge(boundary(project), untested(project), jobs=1)
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}
    assert {entry["method"] for entry in result.real} == {"warm"}


def test_args_reach_a_go_test(project):
    CASES["go"].prepare(project)
    project.append("adult.go", "func Limit() int { return 70 }").append(
        "adult_test.go",
        "func TestLong(t *testing.T) { if !testing.Short() && Limit() != 70 { t.Fail() } }",
    )
    result = project.judge(boundary(project), project.mutant("limit", "70", "71"), args=["-short"])
    assert result.verdicts == {"boundary": KILLED, "limit": "survived"}


def test_mocha_gives_no_test_the_result_of_the_next(project):
    CASES["mocha"].prepare(project)
    project.write(
        "mocha.test.mjs",
        """
        import { isAdult } from "./adult.mjs";
        const check = () => { if (!isAdult(18)) throw new Error("no"); };
        describe("A", () => { beforeEach(check); it("one", () => {}); });
        describe("B", () => { it("two", check); });
        """,
    )
    assert project.judge(boundary(project)).entries["boundary"]["killedBy"]["name"] == "B two"
