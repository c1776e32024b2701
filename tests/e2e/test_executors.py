"""A mutant costs the tests that execute it, and has the verdict that all tests would give."""

import pytest
import yaml
from branches import gate
from harness import DEPS, PYTEST, agree, boundary, mutant, need, python, thorough, untested
from runners import CASES, KILLED

SURVIVED = "survived"


def executors(result):
    return {
        entry["id"]: [test["name"] for test in entry["executedBy"]]
        if "executedBy" in entry
        else None
        for entry in result.real
    }


def in_python(project, code, **files):
    project.source = "code_.py"
    project.defaults = {"command": PYTEST, "tests": [f"{name}.py" for name in files]}
    for name, text in files.items():
        project.write(f"{name}.py", text)
        project.prepend(f"{name}.py", "import os, subprocess, sys, threading, pytest, code_ as m")
    return project.write("code_.py", code).prepend("code_.py", "# Legal age.")


def count_runs(project, name):
    return len((project.outside / name).read_text())


COUNT = "open(os.environ['OUTSIDE'] + '/{}', 'a').write('.')"

PYTHON_CODE = """
    seen = {}
    def fee(n):
        if n not in seen:
            seen[n] = n + 5
        return seen[n]
    def connect(): return {'open': True}
    def close(db): db['closed'] = 'yes'
    def sizes(): return [10, 20]
    def in_child(): return 'child'
    def in_fork(): return 'fork'
    def in_thread(): return 'thread'
    LIMIT = 70
    def scoped(flag):
        if flag:
            other = 'never'
        return LIMIT
"""
PYTHON_TESTS = """
    import multiprocessing
    @pytest.fixture(scope='module')
    def db():
        db = m.connect()
        yield db
        m.close(db)
        assert db['closed'] == 'yes'
    def test_idle(): pass
    def test_fills_cache(): m.fee(1)
    def test_reads_cache(): assert m.fee(1) == 6
    def test_opens(db): pass
    def test_is_open(request): assert request.getfixturevalue('db')['open']
    def test_child():
        code = 'import code_; assert code_.in_child() == "child"'
        subprocess.run([sys.executable, '-c', code], env={}, check=True)
    def test_fork():
        with multiprocessing.get_context('fork').Pool(1) as pool:
            assert pool.apply(m.in_fork) == 'fork'
    def test_thread():
        got = []
        thread = threading.Thread(target=lambda: got.append(m.in_thread()))
        thread.start(), thread.join()
        assert got == ['thread']
    def test_scope(): assert m.scoped(False) == 70
    @pytest.mark.parametrize('n', m.sizes(), ids='ab')
    def test_size(n): assert n
"""


@pytest.mark.parametrize("version", ["3.11", thorough("3.9")])
def test_pytest_tells_who_executes_what(project, version):
    in_python(project, PYTHON_CODE, test_all=PYTHON_TESTS)
    if version == "3.9":
        need((DEPS / "old-python").is_dir(), "Python 3.9")
        project.defaults["command"] = [str(DEPS / "old-python/bin/python3"), "-m", "pytest"]
    edits = {
        "cache": ("n + 5", "n - 5"),
        "fixture": ("True", "False"),
        "teardown": ("'yes'", "'no'"),
        "child": ("'child'", "None"),
        "fork": ("'fork'", "None"),
        "thread": ("'thread'", "None"),
        "scope": ("other =", "LIMIT ="),
        "collection": ("[10,", "[0,"),
        "never": ("'never'", "None"),
    }
    result = project.judge(*(project.mutant(id, *edit) for id, edit in edits.items()))
    assert result.verdicts == dict.fromkeys(edits, KILLED) | {"never": SURVIVED}, result.text
    found = executors(result)
    assert len(found.pop("collection")) == 11
    assert found == {
        "cache": ["test_fills_cache"],
        "fixture": ["test_opens", "test_is_open"],
        "teardown": ["test_opens", "test_is_open"],
        "child": ["test_child"],
        "fork": ["test_fork"],
        "thread": ["test_thread"],
        "scope": ["test_scope"],
        "never": [],
    }
    assert result.entries["cache"]["killedBy"]["name"] == "test_reads_cache"
    assert result.says("no test executes this line")


JAVASCRIPT_CODE = """
    // Legal age.
    const seen = new Map();
    exports.fee = (n) => {
      if (!seen.has(n)) seen.set(n, n + 5);
      return seen.get(n);
    };
    exports.connect = () => ({ open: true });
    exports.sizes = () => [10, 20];
    exports.inChild = () => "child";
    exports.inThread = () => "thread";
    const LIMIT = 70;
    exports.scoped = (flag) => {
      if (flag) {
        seen.set("never", 0);
      }
      return LIMIT;
    };
"""
JAVASCRIPT_TESTS = """
    const source = JSON.stringify(process.cwd() + "/code.cjs");
    const sizes = m.sizes();
    it("idle", () => {});
    it("fills", () => void m.fee(1));
    it("reads", () => assert.equal(m.fee(1), 6));
    describe("db", () => {
      let db;
      beforeAll(() => void (db = m.connect()));
      it("opens", () => assert.ok(db.open));
    });
    it("child", () => {
      const code = `require("assert").equal(require(${source}).inChild(), "child")`;
      execFileSync(process.execPath, ["-e", code], { env: {}, stdio: "pipe" });
    });
    it("thread", async () => {
      const code = `require("worker_threads").parentPort.postMessage(require(${source}).inThread())`;
      const worker = new Worker(code, { eval: true });
      assert.equal(await new Promise((done) => worker.once("message", done)), "thread");
    });
    it("scope", () => assert.equal(m.scoped(false), 70));
    it("sizes", () => assert.ok(sizes[0]));
"""
IMPORTS = """
    import assert from "node:assert";
    import { execFileSync } from "node:child_process";
    import { Worker } from "node:worker_threads";
    import m from "./code.cjs";
"""
INTERFACES = {
    "vitest": 'import { beforeAll, describe, it } from "vitest";',
    "jest": "",
    "mocha": "const beforeAll = before;",
    "node": 'import { before as beforeAll, describe, it } from "node:test";',
}


def in_javascript(project, name, code, /, **files):
    """Each test file has `m`, `assert`, `it`, `describe` and `beforeAll`."""
    CASES[name].prepare(project)
    runner = name.rstrip("0123456789")
    suffix = ".test.js" if runner == "jest" else ".test.mjs"
    for path in project.path.glob("*.test.*"):
        path.unlink()
    for stem, text in files.items():
        project.write(stem + suffix, IMPORTS + f"    {INTERFACES[runner]}\n" + text)
    if runner == "jest":
        project.edit("package.json", "jest*", "*")
    project.defaults["tests"] = [stem + suffix for stem in files]
    project.source = "code.cjs"
    return project.write("code.cjs", code)


@pytest.mark.parametrize(
    "name", ["vitest4", "jest", "node", *map(thorough, ["mocha", "vitest3", "vitest5", "jest29"])]
)
def test_a_javascript_runner_tells_who_executes_what(project, name):
    in_javascript(project, name, JAVASCRIPT_CODE, all=JAVASCRIPT_TESTS)
    edits = {
        "cache": ("n + 5", "n - 5"),
        "hook": ("true", "false"),
        "child": ('"child"', "0"),
        "thread": ('"thread"', "0"),
        "scope": ('seen.set("never", 0)', "var LIMIT = 0"),
        "collection": ("[10,", "[0,"),
        "never": ('"never"', "0"),
    }
    result = project.judge(*(project.mutant(id, *edit) for id, edit in edits.items()))
    assert result.verdicts == dict.fromkeys(edits, KILLED) | {"never": SURVIVED}, result.text
    found = executors(result)
    assert len(found.pop("collection")) == 8
    assert "db opens" in found.pop("hook")
    assert found == {
        "cache": ["fills"],
        "child": ["child"],
        "thread": ["thread"],
        "scope": ["scope"],
        "never": [],
    }


def test_other_tests_run_only_in_the_baseline_and_the_trace_and_later_ones_once_more(project):
    in_python(
        project,
        "def add(a, b):\n    return a + b\ndef loose():\n    return [1, 2, 3, 4]",
        test_a=f"def test_before(): {COUNT.format('before')}",
        test_b="def test_add(): assert m.add(2, 3) == 5\ndef test_loose(): m.loose()",
        test_c=f"def test_after(): {COUNT.format('after')}",
    )
    kills = [project.mutant(f"k{n}", "a + b", f"a {sign} b") for n, sign in enumerate("-*/")]
    result = project.judge(*kills, *(project.mutant(f"s{n}", str(n), "0") for n in (1, 2, 3, 4)))
    assert list(result.verdicts.values()) == [KILLED] * 3 + [SURVIVED] * 4
    assert (count_runs(project, "before"), count_runs(project, "after")) == (2, 3)
    assert result.says("1 test executes this line and does not notice: test_b.py > test_loose")


def test_a_survivor_does_not_hide_another_from_a_later_test(project):
    in_python(
        project,
        """
        seen = {}
        def compute(): return 5 + 1
        def warm(): seen['a'] = compute()
        def get(): return seen.get('a', 6)
        """,
        test_a="def test_warm(): m.warm()",
        test_b="def test_get(): assert m.get() == 6",
    )
    result = agree(
        project,
        project.mutant("hides", "seen['a'] = compute()", "pass"),
        project.mutant("hidden", "5 + 1", "5 - 1"),
    )
    assert result.verdicts == {"hides": SURVIVED, "hidden": KILLED}
    assert result.record["notes"] == []


@pytest.mark.parametrize("runner", ["pytest", "mocha"])
def test_state_that_an_earlier_test_has_written_hides_a_mutant_as_it_does_in_a_cold_run(
    project, runner
):
    if runner == "pytest":
        code = "seen = {}\ndef warm(): seen['a'] = 6\ndef look(n): return seen.get('a', n)\ndef get(): return look(3 + 3)"
        in_python(
            project,
            code,
            test_a="def test_warm(): m.warm()",
            test_b="def test_get(): assert m.get() == 6",
        )
    else:
        code = """
        // Legal age.
        let seen;
        const look = (n) => seen ?? n;
        exports.warm = () => void (seen = 6);
        exports.get = () => look(3 + 3);
        """
        in_javascript(
            project,
            "mocha",
            code,
            a='    it("warms", m.warm); it("gets", () => assert.equal(m.get(), 6));',
        )
    assert project.judge(project.mutant("default", "3 + 3", "3 - 3")).verdicts == {
        "default": SURVIVED
    }


def test_a_test_that_needs_an_earlier_one_gets_it(project):
    in_python(
        project,
        """
        strict = ready = False
        def check(n):
            if strict:
                return n < 10
            return True
        def double(n): return ready and n * 2
        """,
        test_a="def test_configure(): m.strict = True",
        test_b="""
        def test_check(): assert m.check(10) == (not m.strict)
        def test_prepare(): m.ready = True
        def test_double(): assert m.double(3) == 6
        """,
    )
    result = agree(
        project,
        project.mutant("other-file", "n < 10", "n <= 10"),
        project.mutant("same-file", "n * 2", "n + 2"),
        project.mutant("harmless", "n * 2", "2 * n"),
    )
    assert result.verdicts == {"other-file": KILLED, "same-file": KILLED, "harmless": SURVIVED}


@pytest.mark.parametrize(
    "test",
    [
        "assert 'a + b' in open('code_.py').read()",
        "subprocess.run(['grep', '-q', 'a + b', 'code_.py'], check=True)",
    ],
    ids=["itself", "by a child"],
)
def test_a_test_that_reads_the_code_judges_what_it_does_not_execute(project, test):
    in_python(
        project,
        "def add(a, b): return a + b",
        test_a="def test_idle(): pass",
        test_b=f"def test_text(): {test}",
    )
    result = project.judge(project.mutant("sum", "a + b", "b + a"))
    assert (result.verdicts, executors(result)) == ({"sum": KILLED}, {"sum": []})


def test_all_tests_judge_where_probes_change_what_they_see(project):
    python(project).append(
        "test_adult.py", "def test_size(): assert len(open('adult.py').read()) < 200"
    )
    result = project.judge(boundary(project), untested(project))
    assert result.verdicts == {"boundary": KILLED, "untested": SURVIVED}
    assert executors(result) == {"boundary": None, "untested": None}
    assert result.says("All tests judged each mutant", "with probes in the code", "test_size fails")


def test_a_data_file_is_judged_by_all_tests_beside_code_that_is_traced(project):
    python(project).write("limit.txt", "18\n")
    project.append("test_adult.py", "def test_limit(): assert int(open('limit.txt').read()) == 18")
    result = project.judge(boundary(project), mutant("data", "limit.txt", "18", "19"))
    assert result.verdicts == {"boundary": KILLED, "data": KILLED}
    assert executors(result) == {"boundary": ["test_child", "test_eighteen"], "data": None}
    assert result.says("All tests judged the mutants in limit.txt, since it takes no probes")


def test_a_file_that_no_test_loads_costs_one_run_for_all_its_mutants(branch):
    branch.write(
        "test_adult.py", f"import os\ndef test_a(): pass\ndef test_b(): {COUNT.format('runs')}"
    ).commit()
    branch.git("branch", "-f", "main")
    for name in "ab":
        branch.write(f"{name}.py", "def f(n):\n    return n + 1 if n > 2 else 3\n")
    result = gate(branch)
    assert result.status == 1 and len(result.real) > 10
    assert {entry["detail"] for entry in result.real} == {"no test loads this file"}
    assert count_runs(branch, "runs") == 3


@pytest.mark.parametrize("runner", ["pytest", "node"])
def test_a_loop_that_runs_away_is_stopped_and_a_slow_mutant_is_not(project, runner):
    if runner == "pytest":
        code = "import time\ndef count(n):\n    while n != 0:\n        n -= 1\n    return n"
        in_python(project, code, test_a="def test_count(): assert m.count(3) == 0")
        slow = "end = time.process_time() + 0.5\n    while time.process_time() < end: pass\n    return n"
    else:
        code = (
            "// Legal age.\nexports.count = (n) => {\n  while (n !== 0) { n -= 1; }\n  return n\n};"
        )
        in_javascript(
            project, "node", code, a='    it("counts", () => assert.equal(m.count(3), 0));'
        )
        slow = "for (const end = Date.now() + 500; Date.now() < end; );\n  return n"
    emptied = ("n -= 1", "pass") if runner == "pytest" else ("{ n -= 1; }", "{}")
    result = project.judge(
        project.mutant("hang", *emptied), project.mutant("slow", "return n", slow)
    )
    assert result.verdicts == {"hang": "inconclusive timeout", "slow": SURVIVED}
    assert "stopped in a loop" in result.entries["hang"]["detail"]


def many_files(project, slow):
    """One file that tests the code, and three that wait until a mutant has been seen."""
    wait = f"""
    import fs from "node:fs";
    const sleep = (time) => new Promise((done) => setTimeout(done, time));
    it("waits", async () => {{
      fs.appendFileSync(process.env.OUTSIDE + "/other", ".");
      while (!fs.existsSync(process.env.OUTSIDE + "/seen")) await sleep(20);
      await sleep({slow});
    }});
    """
    own = """
    import fs from "node:fs";
    it("adds", () => {
      if (m.add(2, 3) !== 5) fs.writeFileSync(process.env.OUTSIDE + "/seen", "");
      assert.equal(m.add(2, 3), 5);
    });
    """
    code = "// Legal age.\nexports.add = (a, b) => a + b;\nexports.idle = () => 1;"
    in_javascript(project, "node", code, code=own, **dict.fromkeys("xyz", wait))
    for stem in "xyz":
        project.edit(f"{stem}.test.mjs", 'import m from "./code.cjs";', "")
    project.defaults.update(jobs=2, timeout=60)
    return project


def test_kills_do_not_wait_for_the_baseline_and_need_no_trace_of_other_files(project):
    result = many_files(project, 400).judge(project.mutant("sum", "a + b", "a - b"))
    assert (result.verdicts, executors(result)) == ({"sum": KILLED}, {"sum": ["adds"]})
    assert (count_runs(project, "other"), result.record["suites"][0]["tracedFiles"]) == (3, 1)


def test_a_survivor_has_every_file_traced(project):
    many_files(project, 0).write("index.cjs", "module.exports = require('./code.cjs');")
    project.append(
        "z.test.mjs",
        'import all from "./index.cjs"; it("idles", () => assert.equal(all.idle(), 1));',
    )
    result = project.judge(
        project.mutant("sum", "a + b", "a - b"), project.mutant("idle", "=> 1", "=> 2")
    )
    assert (result.verdicts["idle"], executors(result)["idle"]) == (KILLED, ["idles"])


def test_an_early_kill_falls_if_its_test_does_not_execute_the_site_in_the_plain_order(project):
    seen = "os.environ['OUTSIDE'] + '/seen'"
    in_python(
        project,
        "def add(a, b): return a + b",
        test_a="def test_replace(): m.add = lambda a, b: 5",
        test_b=f"def test_wait():\n    while not os.path.exists({seen}): __import__('time').sleep(0.02)",
        test_code_=f"def test_add():\n    assert m.add(2, 3) == 5 or not open({seen}, 'w')",
    )
    for name in ("test_a.py", "test_b.py"):
        project.edit(name, ", code_ as m", "\nm = __import__('co' 'de_')")
    mutants = [project.mutant(f"m{n}", "a + b", f"a {sign} b") for n, sign in enumerate("-*")]
    assert set(project.judge(*mutants, jobs=3, timeout=60).verdicts.values()) == {SURVIVED}


def test_code_that_runs_outside_the_test_files_is_judged_by_all(project):
    in_javascript(
        project,
        "vitest4",
        "// Legal age.\nexports.port = () => 80;",
        a='    it("has a port", () => assert.equal(process.env.PORT, "80"));',
    )
    project.write("vitest.config.js", "export default {test: {globalSetup: ['./global.js']}};")
    project.write(
        "global.js",
        "import m from './code.cjs'; export default () => { process.env.PORT = m.port(); };",
    )
    result = project.judge(project.mutant("port", "80", "81"))
    assert (result.verdicts, executors(result)) == ({"port": KILLED}, {"port": None})
    assert result.says("code.cjs, since it runs outside of the test files")


def test_one_run_serves_the_controls_of_all_files(branch):
    branch.write("test_adult.py", "import a, b\ndef test_a(): assert a.f() and b.f()")
    for name in "ab":
        branch.write(f"{name}.py", "def f():\n    return True\n")
    result = gate(branch)
    controls = [entry for entry in result.record["mutants"] if entry["control"]]
    assert result.status == 0 and [entry["verdict"] for entry in controls] == [SURVIVED] * 2
    assert controls[0]["log"] == controls[1]["log"]


def test_a_control_that_changes_code_meets_the_tests_of_that_code(project):
    in_python(
        project,
        "def add(a, b): return a + b\ndef sub(a, b): return a - b",
        test_a="def test_add(): assert m.add(2, 3) == 5\ndef test_quick(): m.sub(0, 0)\n"
        "def test_sub(): assert m.sub(3, 2) == 1 and not __import__('time').sleep(0.02)",
    )
    result = project.judge(
        project.mutant("sum", "a + b", "a"),
        project.mutant("control", "a - b", "b - a", control=True),
    )
    assert result.is_void("the control `control` was killed by test_a.py > test_sub")


def test_init_lists_the_tests_that_execute_the_file_whatever_their_names(project):
    in_python(
        project,
        "def is_adult(age):\n    return age >= 18",
        test_code_="def test_nothing(): pass",
        test_far="import api\ndef test_age(): assert api.may_vote(18)",
        test_red="def test_age(): assert m.is_adult(20)\ndef test_red(): assert m.is_adult(1)",
    )
    project.write("api.py", "from code_ import is_adult as may_vote")
    printed = project.write("mutate.yaml", f"command: {PYTEST}").commit().run("init", "code_.py")
    assert yaml.safe_load(printed.out)["tests"] == ["test_far.py"]
    assert "test_red.py is left out" in printed.err
    assert project.git("status", "--short") == ""
