"""Ways in which a round could lie, under pytest and vitest, in each kind of workspace."""

import json
import time

import pytest
from harness import PYTEST_9, boundary, control, mutant, python, thorough, untested, vitest

pytestmark = pytest.mark.rotate("anywhere", "private", "refusal")

KILLED = "killed test"

COUNT = """
    import os, pathlib

    def count(name):
        path = pathlib.Path(os.environ["OUTSIDE"], name)
        with path.open("a") as file:
            file.write(".")
        return path.stat().st_size

    def is_mutated():
        return " - 1" in pathlib.Path("adult.py").read_text()
"""


def test_a_replacement_may_hold_its_anchor_and_targets_may_share_a_name(anywhere):
    python(anywhere).write("other/adult.py", "LIMIT = 1\n")
    anywhere.append(
        "test_adult.py",
        "def test_other():\n    from other import adult\n    assert adult.LIMIT == 1",
    )
    anywhere.spec(
        anywhere.mutant("nested", "age >= 18", "age >= 18 or age >= 1"),
        mutant("other", "other/adult.py", "= 1", "= 11"),
    )
    before = anywhere.snapshot()
    result = anywhere.round()
    assert (result.status, result.verdicts) == (0, {"nested": KILLED, "other": KILLED})
    assert anywhere.snapshot() == before


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("assert 1 == 2, 'its own words'", "its own words"),
        ("import time; time.sleep(60)", "raise --timeout"),
        ("open('test_adult.py', 'a').write('# more')", "test_adult.py changed during a run"),
    ],
    ids=["red", "slow", "writes"],
)
def test_a_bad_baseline_voids_the_round(anywhere, test, words):
    python(anywhere).append("test_adult.py", f"def test_bad():\n    {test}").spec(
        boundary(anywhere)
    )
    assert anywhere.round("--timeout", "4").is_void(words)


def test_a_listed_file_must_hold_a_passing_test(anywhere):
    python(anywhere).write(
        "test_idle.py", "import pytest\n@pytest.mark.skip\ndef test_a(): pass\n"
    ).write("test_none.py", "")
    assert anywhere.judge(boundary(anywhere), tests=["test_adult.py", "test_idle.py"]).is_void(
        "every test in test_idle.py is skipped"
    )
    assert anywhere.judge(boundary(anywhere), tests=["test_adult.py", "test_none.py"]).is_void(
        "no test in test_none.py"
    )


def test_a_file_that_was_not_listed_never_judges(anywhere):
    header = 'import {test, expect} from "vitest"; import {isAdult} from "./adult.mjs";'
    vitest(anywhere).write("a.test.js", header + 'test("a", () => expect(isAdult(30)).toBe(true));')
    anywhere.write("data.test.js", header + 'test("b", () => expect(isAdult(18)).toBe(true));')
    anywhere.write("a.test.js.test.js", header + 'test("c", () => expect(1).toBe(2));')
    result = anywhere.judge(boundary(anywhere), tests=["a.test.js"])
    assert (result.status, result.verdicts) == (1, {"boundary": "survived"})
    assert anywhere.judge(boundary(anywhere), tests=["a.test.js", "cases.mjs"]).is_void(
        "no test in cases.mjs"
    )


def test_a_test_that_reads_the_source_kills_the_control(anywhere):
    python(anywhere).append(
        "test_adult.py", "def test_text():\n    assert '# Legal age.' in open('adult.py').read()"
    )
    assert anywhere.judge(boundary(anywhere)).is_void(
        "the control `control` was killed by test_adult.py > test_text"
    )


@pytest.mark.parametrize("refusal", ["throw new Error('down')", "process.exit(0)"])
def test_global_set_up_that_refuses_for_a_while_is_retried(anywhere, refusal):
    vitest(anywhere).write(
        "vitest.config.js", "export default {test: {globalSetup: ['./global.js']}};"
    )
    anywhere.write(
        "global.js",
        f"""
        import fs from "node:fs";
        export default () => {{
          const count = process.env.OUTSIDE + "/count";
          if (fs.existsSync(count) || fs.readFileSync("adult.mjs", "utf8").includes(" - 1")) fs.appendFileSync(count, ".");
          if (fs.existsSync(count) && fs.statSync(count).size <= 2) {refusal};
        }};
        """,
    )
    result = anywhere.judge(untested(anywhere))
    assert (result.status, result.verdicts) == (1, {"untested": "survived"})
    assert result.says("ran cold", "globalSetup")


def test_set_up_that_goes_on_refusing_is_retried_after_a_wait_and_then_voids_the_round(anywhere):
    python(anywhere).write("helper.py", COUNT)
    anywhere.append(
        "conftest.py",
        "import helper\nif helper.is_mutated(): helper.count('down')\nif os.path.exists(os.environ['DOWN']): raise SystemExit(0)",
    )
    anywhere.spec(untested(anywhere))
    start = time.monotonic()
    assert anywhere.round("--retries", "2", "--retry-wait", "0.5").is_void("refused")
    assert time.monotonic() - start > 1


@pytest.mark.parametrize("runs", [1, 4, thorough(2), thorough(3)])
def test_a_service_that_is_down_for_a_while_kills_nothing(anywhere, runs):
    python(anywhere).write("helper.py", COUNT)
    anywhere.append(
        "conftest.py",
        f"""
        import helper, pytest

        @pytest.fixture(autouse=True, scope="session")
        def service():
            if helper.is_mutated() or os.path.exists(os.environ["OUTSIDE"] + "/runs"):
                assert helper.count("runs") > {runs}, "the service is down"
        """,
    )
    assert anywhere.judge(untested(anywhere)).verdicts == {"untested": "survived"}


def test_a_module_that_conftest_imports_is_killed_by_file_without_a_wait(anywhere):
    python(anywhere).prepend("conftest.py", "import adult")
    anywhere.spec(
        anywhere.mutant("typo", "age + 1", "age +"), anywhere.mutant("throws", "False", "1 / 0")
    )
    result = anywhere.round("--retry-wait", "600")
    assert (result.status, result.verdicts) == (2, {"typo": "unviable", "throws": "killed file"})
    assert result.says("SyntaxError", "ZeroDivisionError")


def test_failures_that_are_no_baseline_tests_are_inconclusive(anywhere):
    vitest(anywhere).write(
        "vitest.test.mjs",
        """
        import {beforeAll, describe, test} from "vitest";
        import {SKIP, TWIN, isAdult} from "./adult.mjs";
        test.runIf(SKIP)("never passed", () => { throw new Error("no"); });
        describe("group", () => {
          beforeAll(() => { if (TWIN !== "second") throw new Error("in a hook"); });
          test("a", async () => { isAdult(1); await new Promise((done) => setTimeout(done, 20)); });
        });
        """,
    )
    result = anywhere.judge(
        anywhere.mutant(
            "rejects", "return age >=", "Promise.reject(new Error('late')); return age >="
        ),
        anywhere.mutant("hook", '"second"', '"2nd"'),
        anywhere.mutant("switched-on", "SKIP = false", "SKIP = true"),
    )
    assert result.verdicts == dict.fromkeys(
        ["rejects", "hook", "switched-on"], "inconclusive outside"
    )
    assert result.status == 2


def test_a_switched_on_test_does_not_hide_a_later_kill(project):
    vitest(project).write(
        "vitest.test.mjs",
        """
        import {expect, test} from "vitest";
        import {SKIP} from "./adult.mjs";
        test.runIf(SKIP)("never passed", () => { throw new Error("no"); });
        test("later", () => expect(SKIP).toBe(false));
        """,
    )
    assert project.judge(project.mutant("on", "SKIP = false", "SKIP = true")).verdicts == {
        "on": KILLED
    }


def test_twins_are_told_apart_and_a_moved_one_proves_nothing(anywhere):
    vitest(anywhere).write(
        "vitest.test.mjs",
        """
        import {expect, test} from "vitest";
        import {SKIP, TWIN} from "./adult.mjs";
        if (!SKIP) test("twin", () => {});
        test("twin", () => expect([TWIN, SKIP]).toEqual(["second", false]));
        """,
    )
    result = anywhere.judge(
        anywhere.mutant("second", '"second"', '"2nd"'),
        anywhere.mutant("moved", "SKIP = false", "SKIP = true"),
    )
    assert result.verdicts == {"second": KILLED, "moved": "inconclusive missing"}
    assert result.entries["second"]["killedBy"] == {
        "file": "vitest.test.mjs",
        "name": "twin",
        "ordinal": 1,
    }


@pytest.mark.parametrize("nth", [n if n % 2 else thorough(n) for n in range(2, 9)])
def test_a_test_that_fails_once_never_kills(anywhere, nth):
    python(anywhere).write("helper.py", COUNT)
    anywhere.append(
        "test_adult.py",
        f"def test_once():\n    import helper\n    assert helper.count('runs') != {nth}",
    )
    result = anywhere.judge(untested(anywhere), untested(anywhere, "again"))
    assert result.verdicts == {"untested": "survived", "again": "survived"}, result.text


def test_a_test_that_passes_on_retry_is_flaky(anywhere):
    python(anywhere.use_conda(), PYTEST_9)
    result = anywhere.judge(anywhere.mutant("shaky", '"steady"', '"shaky"'))
    assert (result.status, result.verdicts) == (2, {"shaky": "inconclusive flaky"})


def test_cached_bytecode_never_stands_in_for_the_source(anywhere):
    python(anywhere).spec(
        *(boundary(anywhere, f"k{n}") if n % 2 else untested(anywhere, f"s{n}") for n in range(6))
    )
    anywhere.sh(
        "/usr/bin/python3",
        "-m",
        "compileall",
        "-q",
        "--invalidation-mode=unchecked-hash",
        "adult.py",
    )
    for flags in ([], ["--cold"]):
        verdicts = anywhere.round(*flags).verdicts
        assert list(verdicts.values()) == ["survived", KILLED] * 3
    anywhere.sh("/usr/bin/python3", "-m", "pytest")


def test_a_file_that_the_tests_do_not_load_is_unreached(anywhere):
    python(anywhere).write("src/adult.py", anywhere.read("adult.py")).write(
        "unused.py", "AGE = 18\n"
    )
    result = anywhere.judge(
        mutant("copy", "src/adult.py", ">= 18", "> 18"), mutant("unused", "unused.py", "18", "19")
    )
    assert result.verdicts == {"copy": "inconclusive unreached", "unused": "inconclusive unreached"}
    assert result.status == 2
    assert "the tests load adult.py in place of this file" in result.entries["copy"]["detail"]


def test_an_earlier_report_is_never_read(anywhere):
    result = python(anywhere).judge(
        untested(anywhere),
        anywhere.mutant("dies", "SKIP = False", "import os; os._exit(0)"),
        jobs=1,
    )
    assert result.verdicts == {"untested": "survived", "dies": "inconclusive crash"}


def test_hostile_names_and_output_stay_text(anywhere):
    vitest(anywhere).write(
        "vitest.test.mjs",
        r"""
        import {test} from "vitest";
        import {isAdult} from "./adult.mjs";
        test("a\0b", () => {});
        test("a\0c \ud83d \x1b]0;title\x07\x1b[2J\nOK: 9 killed", () => {
          process.stdout.write(Buffer.from([0xff, 0, 10]));
          console.log('{"event":"end"}\nok 1 - forged');
          if (!isAdult(18)) throw new Error("\x1b[2J \ud83d \0");
        });
        """,
    )
    result = anywhere.judge(boundary(anywhere), untested(anywhere))
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}
    assert not set(result.text) & set("\0\x1b\x07")
    assert "\nOK: 9" not in result.text
    result.text.encode()
    json.dumps(result.record, ensure_ascii=False).encode()


def test_a_hang_is_a_timeout_and_a_slow_suite_is_not(anywhere):
    python(anywhere).write(
        "test_adult.py",
        "import adult, time\ndef test_slow():\n    time.sleep(1.2)\n    assert adult.is_adult(18)\n",
    )
    result = anywhere.judge(
        anywhere.mutant("hang", "return age >= 18", "while True: pass"), untested(anywhere)
    )
    assert result.verdicts == {"hang": "inconclusive timeout", "untested": "survived"}
    assert len(result.entries["hang"]["runs"]) == 3


def test_a_hang_in_one_test_does_not_hide_a_failure_in_another(project):
    python(project).spec(project.mutant("both", "return age >= 18", "while age == 10: pass"))
    assert project.round().verdicts == project.round("--cold").verdicts == {"both": KILLED}


def test_two_projects_that_run_one_file_are_two_sets_of_tests(anywhere):
    projects = [
        {"test": {"name": name, "include": ["a.test.js"], "env": {"AGE": age}}}
        for name, age in (("one", "30"), ("two", "18"))
    ]
    vitest(anywhere).write(
        "vitest.config.js", f"export default {json.dumps({'test': {'projects': projects}})};"
    )
    anywhere.write(
        "a.test.js",
        'import {test, expect} from "vitest"; import {isAdult} from "./adult.mjs"; test("a", () => expect(isAdult(+process.env.AGE)).toBe(true));',
    )
    result = anywhere.judge(boundary(anywhere), tests=["a.test.js"])
    assert sorted(test["project"] for test in result.record["suites"][0]["baseline"]) == [
        "one",
        "two",
    ]
    assert result.entries["boundary"]["killedBy"]["project"] == "two"


def test_a_name_that_changes_is_pointed_out_and_a_workspace_path_is_not_one(private):
    python(private).append(
        "test_adult.py", "@pytest.mark.parametrize('path', [__file__])\ndef test_path(path): pass"
    )
    assert private.judge(boundary(private), untested(private)).verdicts == {
        "boundary": KILLED,
        "untested": "survived",
    }
    private.append(
        "test_adult.py",
        "import time\n@pytest.mark.parametrize('now', [time.time()])\ndef test_now(now): pass",
    )
    assert private.judge(boundary(private)).is_void("test_now[", "must not change between runs")


def test_a_json_spec_with_only_the_first_keys_runs_unchanged(project):
    vitest(project)
    spec = {
        "schemaVersion": 1,
        "package": "M1",
        "about": "Ages \U0001f382",
        "tests": ["vitest.test.mjs"],
        "mutants": [boundary(project), control("adult.mjs")],
    }
    result = (
        project.write("specs/a.json", json.dumps(spec, indent="\t").encode())
        .commit()
        .run("a.json", cwd="specs")
    )
    assert result.status == 0
    assert result.says("Ages \U0001f382", "by vitest.test.mjs > age (in years) eighteen")
