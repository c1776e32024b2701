"""What goes beyond a shortcut's allow-list is run in a new process."""

import subprocess

import pytest
from branches import branch_off, gate
from harness import ALL, DEPS, MUTATE, ROOT, boundary, need, python, thorough, untested
from runners import CASES, KILLED, UNVIABLE

SURVIVED = "survived"
# The source, the test, the edit, and the verdict of a cold run.
PYTHON = {
    "process id": (
        "import os\npid = os.getpid()\ndef get(): return 'a' + 'b' if os.getpid() != pid else 'ab'",
        "adult.get() == 'ab'",
        ("'a' + 'b'", "None"),
        SURVIVED,
    ),
    "code read at import": (
        "import marshal\ndef get(): return 70\nFROZEN = marshal.dumps(get.__code__)",
        "eval(__import__('marshal').loads(adult.FROZEN)) == 70",
        ("70", "71"),
        KILLED,
    ),
    "shared memory": (
        "import mmap\nPAGE = mmap.mmap(-1, 1)\ndef get():\n    PAGE[0] += 1\n    return PAGE[0] * True",
        "adult.get() == 1",
        ("* True", "* 1"),
        SURVIVED,
    ),
    "open file": (
        "FILE = open('test_adult.py')\ndef get(): return FILE.read(7)",
        "adult.get()[:6] == 'import'",
        ("(7)", "(8)"),
        SURVIVED,
    ),
    "written file": (
        "open('made', 'w').close()\ndef get(): return 70",
        "open('made') and adult.get()",
        ("70", "71"),
        SURVIVED,
    ),
    "thread": (
        "import concurrent.futures as f\nPOOL = f.ThreadPoolExecutor(1)\nPOOL.submit(int).result()\n"
        "def get(): return POOL.submit(int, 70).result(5)",
        "adult.get()",
        ("70", "71"),
        SURVIVED,
    ),
}
JAVASCRIPT = {
    "global": (
        "performance.clearMarks('b');",
        "performance.mark('b'); return performance.getEntriesByName('b').length === 1",
        SURVIVED,
    ),
    "module": (
        "dns.setServers(['127.0.0.9']);",
        "return dns.getServers()[0] === '127.0.0.9'",
        KILLED,
    ),
    "process": (
        "process.removeAllListeners('e');",
        "return process.on('e', () => {}).listenerCount('e') === 1",
        SURVIVED,
    ),
}


@pytest.mark.parametrize("habit", PYTHON)
def test_a_fork_is_as_good_as_a_new_process(project, habit):
    source, check, edit, verdict = PYTHON[habit]
    python(project).append("adult.py", source).append(
        "test_adult.py", f"def test_habit():\n    assert {check}"
    )
    result = project.judge(project.mutant("m", *edit), project.mutant("again", *edit), jobs=1)
    assert result.verdicts == {"m": verdict, "again": verdict}
    assert {entry["method"] for entry in result.real} == {"warm"}, result.text
    assert "By chance" not in result.text


@pytest.mark.rotate("runner")
@pytest.mark.parametrize("runner", ["vitest4", "jest"])
@pytest.mark.parametrize("habit", JAVASCRIPT)
def test_state_that_node_hides_outlives_no_run(project, runner, habit):
    dropped, rest, verdict = JAVASCRIPT[habit]
    CASES[runner].prepare(project)
    header = 'import dns from "node:dns";' * (habit == "module")
    project.append("adult.mjs", f"{header} export function holds() {{ {dropped} {rest}; }}")
    project.append(
        project.defaults["tests"][0],
        'import {holds} from "./adult.mjs"; it("holds", () => { if (!holds()) throw new Error("no"); });',
    )
    assert project.judge(project.mutant("m", dropped, "")).verdicts == {"m": verdict}


def test_a_module_that_a_vitest_test_writes_is_made_anew(project):
    CASES["vitest4"].prepare(project).append(
        "adult.mjs", "export const code = 'export default 2 + 5';"
    )
    project.append(
        "vitest.test.mjs",
        """
        import fs from "node:fs"; import {code} from "./adult.mjs";
        it("made", async () => {
          const path = "./made.js";
          fs.writeFileSync(path, code);
          if ((await import(/* @vite-ignore */ path)).default !== 7) throw new Error("no");
        });
        """,
    )
    assert project.judge(project.mutant("m", "2 + 5", "2 - 5")).verdicts == {"m": KILLED}


def test_a_plugin_that_starts_threads_costs_neither_a_stall_nor_the_shortcut(project):
    need((DEPS / "plugins").is_dir(), "pytest-benchmark")
    python(project, [str(DEPS / "plugins/bin/python3"), "-m", "pytest"])
    result = project.judge(boundary(project), untested(project))
    assert [(entry["verdict"], entry["method"]) for entry in result.real] == [
        ("killed", "warm"),
        (SURVIVED, "warm"),
    ]


@pytest.mark.thorough
def test_a_shortcut_that_stalls_is_given_up_soon(project):
    python(project).append(
        "test_adult.py",
        "def test_stall():\n    import sys, time\n    adult.next_year(1)\n"
        "    time.sleep(600 * ('mutate_server' in sys.modules))",
    )
    result = project.judge(untested(project))
    assert result.verdicts == {"untested": SURVIVED} and result.says("ran cold")


@pytest.fixture
def typed(project):
    project.use_packages("ts-jest").source = "a.ts"
    project.write("package.json", '{"jest": {"preset": "ts-jest"}}')
    project.write(
        "tsconfig.json",
        '{"compilerOptions": {"strict": true, "types": [], "lib": ["es5"], "skipLibCheck": true}}',
    )
    project.write(
        "a.ts",
        "// Legal age.\nexport const enum Limit { Adult = 18 }\nexport const one: number = 1;\n",
    )
    return project.write(
        "a.test.ts",
        'import {Limit, one} from "./a"; declare const test: any, expect: any;\n'
        'test("a", () => expect(Limit.Adult * one).toBe(18));',
    )


def test_a_compiler_that_remembers_runs_cold_and_its_type_errors_are_unviable(typed):
    result = typed.judge(
        typed.mutant("enum", "18", "19"),
        typed.mutant("type", "= 1;", "= '1';"),
        tests=["a.test.ts"],
    )
    assert result.verdicts == {"enum": KILLED, "type": UNVIABLE} and result.says(
        "ran cold", "TS2322"
    )


@pytest.mark.thorough
def test_a_generated_mutant_is_judged_by_behaviour_and_not_by_its_type(typed):
    branch_off(typed).append(
        "a.ts", "export const nameOf = (user?: {name: string}) =>\n  user?.name;"
    )
    assert set(gate(typed).verdicts.values()) == {SURVIVED}


@pytest.mark.parametrize("runner", ["pytest", "node", *map(thorough, ["vitest", "jest", "mocha"])])
def test_default_and_cold_verdicts_agree_on_a_random_project(project, runner):
    env = project.env | {"MUTATE": MUTATE, "PYTHONPATH": str(ROOT / "tools")}
    mutants = "6" if ALL else "2"
    argv = ["/usr/bin/python3", "-B", "-m", "habits", runner, "--mutants", mutants]
    done = subprocess.run(argv, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and ", 0 differences" in done.stdout, done.stdout + done.stderr
