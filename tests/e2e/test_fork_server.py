"""pytest as a fork server never changes a verdict."""

import pytest
from harness import agree, boundary, control, python, untested

KILLED = "killed test"


def test_mutants_in_code_that_runs_at_import_are_killed(project):
    python(project).append(
        "adult.py",
        """
        import functools
        LIMIT = 5
        def scaled(factor):
            return lambda function: functools.wraps(function)(lambda *a: function(*a) * factor)
        @scaled(2)
        def capped(value=3):
            '''Capped.'''
            return min(value, LIMIT)
        def table():
            return [7]
        TABLE = table()
        class Box:
            size = 11
        """,
    )
    project.append(
        "test_adult.py",
        "def test_all():\n    assert (adult.capped(), adult.capped(9), adult.TABLE, adult.Box.size, adult.capped.__doc__) == (6, 10, [7], 11, 'Capped.')",
    )
    edits = [
        ("LIMIT = 5", "LIMIT = 4"),
        ("scaled(2)", "scaled(3)"),
        ("value=3", "value=2"),
        ("[7]", "[8]"),
        ("= 11", "= 12"),
        ("Capped.", "Other."),
        ("* factor", "+ factor"),
        ("min(", "max("),
    ]
    result = agree(project, *(project.mutant(f"m{n}", *edit) for n, edit in enumerate(edits)))
    assert set(result.verdicts.values()) == {KILLED}
    assert {entry["method"] for entry in result.real} == {"warm"}


def test_a_subprocess_with_no_environment_runs_the_mutant(private):
    python(private).write(
        "test_adult.py",
        """
        import os, subprocess, sys
        def test_child():
            os.environ.clear()
            subprocess.run([sys.executable, "-c", "import adult; assert adult.is_adult(18)"], check=True)
        """,
    )
    assert agree(private, boundary(private), untested(private)).verdicts == {
        "boundary": KILLED,
        "untested": "survived",
    }


def test_a_test_that_needs_another_kills_only_what_it_notices(project):
    python(project).write(
        "test_adult.py",
        """
        import adult, time
        ages = []
        def test_first():
            time.sleep(0.3)
            ages.append(18)
        def test_second():
            assert adult.is_adult(ages[0])
        """,
    )
    result = agree(project, boundary(project), untested(project), jobs=1)
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}


def test_state_from_an_earlier_test_hides_a_mutant_as_it_does_in_a_plain_run(project):
    python(project).append("adult.py", "level = 0").write(
        "test_adult.py",
        """
        import adult, time
        def test_first():
            time.sleep(0.3)
            adult.level = 0
        def test_second():
            assert adult.level == 0 and adult.is_adult(18)
        """,
    )
    level = project.mutant("level", "level = 0", "level = 1")
    result = agree(project, boundary(project), level, jobs=1)
    assert result.verdicts == {"boundary": KILLED, "level": "survived"}


def test_a_generator_that_is_made_at_import_runs_the_mutant(project):
    python(project).append("adult.py", "def _ids():\n    yield 70\nIDS = _ids()")
    project.append("test_adult.py", "def test_id():\n    assert next(adult.IDS) == 70")
    assert agree(project, project.mutant("id", "70", "71")).verdicts == {"id": KILLED}


def test_slow_imports_are_no_timeout_for_a_mutant_that_needs_them_again(project):
    python(project).write(
        "heavy.py",
        "import time\nend = time.process_time() + 1.6\nwhile time.process_time() < end: pass\n",
    )
    project.append("adult.py", "import heavy\nLIMIT = 70")
    project.append("test_adult.py", "def test_limit():\n    assert adult.LIMIT == 70")
    assert project.judge(project.mutant("limit", "70", "71")).verdicts == {"limit": KILLED}


def test_pytest_files_share_a_process_with_and_without_shortcuts(project):
    python(project).write(
        "test_a.py", "import adult\ndef test_a():\n    adult.is_adult = lambda age: True\n"
    )
    project.write(
        "test_b.py",
        "import adult\ndef test_b():\n    assert adult.is_adult(18) and adult.TWIN == 'second'\n",
    )
    result = agree(
        project,
        project.mutant("twin", '"second"', '"2nd"'),
        boundary(project),
        tests=["test_a.py", "test_b.py"],
        jobs=1,
    )
    assert result.verdicts == {"twin": KILLED, "boundary": "survived"}


@pytest.mark.parametrize(
    "conftest",
    [
        "import adult\nGROWN = adult.is_adult(18)\ndef grown(): return GROWN",
        """
        import queue, threading
        asked, answered = queue.Queue(), queue.Queue()
        def serve():
            import adult
            while True:
                answered.put(adult.is_adult(asked.get()))
        threading.Thread(target=serve, daemon=True).start()
        def grown():
            asked.put(18)
            return answered.get(timeout=5)
        """,
        "import adult, random\nrandom.seed(1)\ndef grown(): return adult.is_adult(18) and random.random() == 0.13436424411240122",
    ],
    ids=["imports", "threads", "seeds"],
)
def test_what_conftest_does_before_a_fork_is_as_in_a_plain_run(project, conftest):
    python(project).write("conftest.py", conftest).write(
        "test_adult.py", "import conftest\ndef test_a():\n    assert conftest.grown()\n"
    )
    result = agree(project, boundary(project), untested(project))
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}
    assert result.entries["boundary"]["method"] == "warm"


def test_a_plugin_that_imports_the_target_first_makes_the_round_cold(project):
    python(project).write("early.py", "import adult\n").write(
        "pytest.ini", "[pytest]\naddopts = -p early\n"
    )
    result = agree(project, boundary(project), cold_since="imported before")
    assert result.verdicts == {"boundary": KILLED}


@pytest.mark.parametrize("broken", [False, True])
def test_every_control_runs_though_the_mutants_are_done_before_the_baseline(project, broken):
    python(project).append(
        "test_adult.py",
        """
        import os, sys, time
        def test_waits_for_the_mutant():
            done = os.environ["OUTSIDE"] + "/done"
            if adult.next_year(1) == 0:
                open(done, "w").close()
            is_baseline = os.environ["MUTATE_WORKER"] == "0" and "mutate_server" not in sys.modules
            until = time.time() + 5 * (is_baseline and not os.path.exists(done + "-once"))
            if is_baseline:
                open(done + "-once", "w").close()
            while not os.path.exists(done) and time.time() < until:
                time.sleep(0.01)
        """,
    )
    controls = [control("adult.py"), *[boundary(project, control=True)] * broken]
    result = project.judge(
        project.mutant("first", " + 1", " + 2"), untested(project), *controls, jobs=2
    )
    if broken:
        assert result.is_void("the control `boundary` was killed")
    else:
        assert result.verdicts == {"first": "survived", "untested": "survived"}
