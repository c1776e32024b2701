"""No evidence comes from another tree, another time, or a typo."""

import json

import pytest
from harness import boundary, mutant, python, shell, untested, vitest, wait_for
from runners import KILLED, UNLOADED, UNVIABLE

# Waits, once the mutant is in place, until the test has changed the checkout.
PAUSE = 'if grep -q " - 1" adult.sh; then touch "$OUTSIDE/waiting"; until [ -e "$OUTSIDE/go" ]; do sleep 0.01; done; fi'


def change_meanwhile(project, before, *texts, name="cases.txt"):
    shell(project).prepend("test.sh", f"{before}\n{PAUSE}").write("cases.txt", "18\n").write(
        "node_modules/.keep", ""
    )
    process = project.spec(untested(project)).start("spec.yaml", *project.flags)
    wait_for((project.outside / "waiting").exists)
    for text in texts:
        project.write(name, text) if text else (project.path / name).unlink()
    (project.outside / "go").touch()
    return project.finish(process)


@pytest.mark.parametrize(
    ("use", "name", "texts"),
    [
        ("cat cases*", "cases.txt", ["19\n", "18\n"]),
        ("[ -e flag ]", "flag", ["on", None]),
        (":", "node_modules/package.js", ["on", None]),
    ],
    ids=["read", "looked for", "installed"],
)
def test_a_change_that_is_taken_back_is_unseen_or_voids_the_round(private, use, name, texts):
    result = change_meanwhile(private, f"{use} >&2", *texts, name=name)
    if private.mode == "overlay":
        assert result.is_void(f"{name} changed in the checkout")
    else:
        assert result.verdicts == {"untested": "survived"}


def test_a_change_to_a_file_that_runs_write_voids_the_round(private):
    result = change_meanwhile(private, "echo 20 | tee -a cases* >&2", "19\n")
    assert result.is_void("cases.txt changed in the checkout")


def test_a_change_that_no_run_could_see_voids_nothing(private):
    assert change_meanwhile(private, "", "19\n").verdicts == {"untested": "survived"}


@pytest.mark.parametrize(
    "write",
    [
        "echo >>other/b.sh",
        "mv other/b.sh b && cp b other/b.sh && echo >>other/b.sh",
        "mv other gone",
    ],
)
def test_a_change_to_a_round_file_that_holds_no_mutant_is_caught(anywhere, write):
    shell(anywhere).write("other/b.sh", "b=1\n")
    anywhere.prepend("test.sh", f'grep -q " - 1" adult.sh && {{ {write}; }}')
    result = anywhere.judge(untested(anywhere), mutant("b", "other/b.sh", "1", "2"), jobs=1)
    assert result.is_void("other/b.sh changed during a run")


def test_a_build_that_goes_by_time_stamps_sees_every_write(anywhere):
    shell(anywhere).write("Makefile", "ignored: adult.sh\n\tcp adult.sh ignored\n")
    anywhere.edit("test.sh", ". ./adult.sh", ". ./ignored")
    mutants = [anywhere.mutant(f"m{n}", "-ge 18", f"-ge {n}") for n in range(19, 34)]
    result = anywhere.judge(*mutants, build=["make"])
    assert {len(entry["runs"]) for entry in result.real} == {3} and result.status == 0


def test_a_module_that_a_test_writes_is_never_served_from_a_cache(anywhere):
    python(anywhere).append("adult.py", "def code(): return 'def f(n): return n + 5'")
    anywhere.append(
        "test_adult.py",
        """
        def test_made():
            import importlib, os
            os.makedirs("made", exist_ok=True)
            for path in ("first.py", "made/second.py"):
                with open(path, "w") as file:
                    file.write(adult.code())
                os.utime(path, (1, 1))
            importlib.invalidate_caches()
            import first, made.second
            assert 6 in (first.f(1), made.second.f(1))
        """,
    )
    assert anywhere.judge(anywhere.mutant("m", "+ 5", "- 5")).verdicts == {"m": KILLED}


def test_a_typo_is_unviable_with_the_parsers_whole_message(project):
    python(project).write(
        "test_adult.py", "def test_a():\n    import adult\n    assert adult.is_adult(18)\n"
    )
    result = project.judge(project.mutant("typo", "age + 1", "(age + 1"))
    assert (result.status, result.verdicts) == (2, {"typo": UNVIABLE})
    assert result.says('File "adult.py", line 12', "|     return (age + 1\n", "was never closed")


@pytest.mark.parametrize("version", [3, 4])
def test_typescript_that_does_not_parse_kills_only_if_it_is_meant_to(project, version):
    vitest(project, version).write("adult.ts", "// Legal age.\nexport const limit: number = 18;\n")
    project.source = "adult.ts"
    project.write(
        "a.test.ts",
        'import {test} from "vitest"; import {limit} from "./adult.ts"; test("a", () => {limit});',
    )
    result = project.judge(
        project.mutant("typo", "= 18", "= (18"),
        project.mutant("meant", "= 18", "= (18", killer="a.test.ts"),
        tests=["a.test.ts"],
    )
    assert result.verdicts == {"typo": UNVIABLE, "meant": UNLOADED}


@pytest.mark.parametrize(
    ("name", "text", "check", "typo"),
    [
        ("a.json", "[18]", "/usr/bin/python3 -m json.tool a.json", "18,"),
        (
            "a.yml",
            "- 18\n",
            "/usr/bin/python3 -c 'import yaml; print(yaml.safe_load(open(\"a.yml\")))'",
            "[18",
        ),
        ("tool", "#!/bin/sh\necho 18\n", "sh tool", "18 '"),
        ("a.pl", "print 18;\n", "perl a.pl", "(18"),
    ],
)
def test_a_typo_in_any_language_is_unviable(project, name, text, check, typo):
    shell(project).write(name, text).edit(
        "test.sh", "check eighteen is_adult 18", 'check eighteen eval "$CHECK"'
    )
    result = project.judge(
        mutant("typo", name, "18", typo),
        mutant("wrong", name, "18", "19"),
        env={"CHECK": f"{check} | grep -q 18"},
    )
    assert result.verdicts == {"typo": UNVIABLE, "wrong": KILLED}


def test_a_parser_that_never_answers_lets_no_kill_stand(project):
    (project.outside / "bash").write_text("#!/bin/sh\nexec sleep 60\n")
    (project.outside / "bash").chmod(0o755)
    project.env["PATH"] = f"{project.outside}:{project.env['PATH']}"
    result = shell(project).judge(boundary(project), timeout=2)
    assert result.is_void("cannot check that the mutants of adult.sh parse")


def test_a_build_that_refuses_the_canary_proves_no_reach(project):
    python(project).prepend("adult.py", "from __future__ import annotations")
    project.write("test_adult.py", "def test_nothing(): pass\n")
    result = project.judge(untested(project), build=["sh", "-c", "! grep canary adult.py"])
    assert result.verdicts == {"untested": "inconclusive unreached"}


def test_a_hash_in_a_tap_name_is_no_directive(project):
    shell(project).edit("test.sh", "check eighteen", "check 'Stream#skip drops'")
    assert project.judge(boundary(project)).verdicts == {"boundary": KILLED}


def test_one_stall_is_no_timeout(project):
    stall = 'grep -q " - 1" adult.sh && mkdir "$OUTSIDE/once" && while :; do :; done'
    result = shell(project).prepend("test.sh", stall).judge(untested(project))
    assert result.verdicts == {"untested": "survived"} and result.says("By chance")


@pytest.mark.parametrize(
    "change", ["nothing", "terminal", "variable", "package", "no git", "no git, edit"]
)
def test_a_round_resumes_only_in_the_same_environment(project, change):
    hang = 'grep -q " - 1" adult.sh && mkdir "$OUTSIDE/once" && sleep 60'
    shell(project).prepend("test.sh", hang).write("node_modules/a/index.js", "1")
    project.spec(
        boundary(project),
        project.mutant("dies", "-ge 18 ]", "]; kill -9 $$"),
        untested(project),
        jobs=1,
    )
    project.env["DATABASE"] = "one"
    if "no git" in change:
        project.sh("rm", "-rf", ".git")
        project.flags.append("--allow-dirty")
    process = project.start("spec.yaml", *project.flags)
    wait_for((project.outside / "once").exists)
    process.kill()
    project.finish(process)
    project.env |= {"terminal": {"TERM_SESSION_ID": "2"}, "variable": {"DATABASE": "other"}}.get(
        change, {}
    )
    if change == "package":
        project.write("node_modules/a/index.js", "2")
    if "edit" in change:
        project.write("helper.sh", "")
    carries = change in ("nothing", "terminal", "no git")
    assert project.round("--resume").says(
        "Resumed: 1 verdict " if carries else "Nothing was resumed"
    )


def test_a_refused_round_leaves_no_old_record_and_removes_nothing_else(project):
    shell(project).spec(boundary(project)).round("--record", "../old.json")
    (project.base / "notes.json").write_text("{}")
    assert project.run("replay", "../old.json", "--record", "../old.json").status == 0
    project.edit("adult.sh", "-ge 18", "-gt 17").commit()
    for name in ("old", "notes"):
        assert project.round("--record", f"../{name}.json").is_refused()
    assert [path.name for path in project.base.glob("*.json")] == ["notes.json"]


def test_one_command_keeps_the_record_of_each_of_its_specs(project):
    shell(project).spec(boundary(project))
    assert project.run(*["spec.yaml"] * 22).status == 0
    assert len(project.records()) == 22


def test_no_secret_reaches_a_record_and_a_terminal_keeps_its_paths(project):
    secrets = {
        "PGUSER": "postgres",
        "DATABASE_URL": "postgres://me:hunter2@db/with-a-long-name",
        "API_KEY": "not-a-real-key-0123456789",
        "PEM": "first line of it\nsecond line of it",
    }
    project.env |= secrets
    shell(project).write(
        "test.sh",
        """
        . ./adult.sh
        echo 1..2
        echo "ok 1 - key $API_KEY under postgres"
        is_adult 18 && echo "ok 2 - with $API_KEY" && exit
        echo "not ok 2 - with $API_KEY"
        echo "# $DATABASE_URL ${API_KEY#not-a} hunter2 $(echo "$PEM" | tail -1) $(command -v env)"
        """,
    )
    result = project.judge(boundary(project))
    text = json.dumps(result.record)
    assert not [
        part for part in ("long-name", "0123", "hunter2", "line of it", "bin/env") if part in text
    ]
    assert result.entries["boundary"]["killedBy"]["name"] == "with $API_KEY"
    assert "0123" not in result.text
    assert project.run("replay", str(project.records()[0])).says("SAME")
    assert project.judge(boundary(project), command=["/usr/bin/absent"]).says("run /usr/bin/absent")


def test_a_name_that_the_tests_spell_out_is_the_same_on_every_machine(project):
    project.env["WORD"] = "eighteen"
    result = python(project).judge(boundary(project))
    assert result.entries["boundary"]["killedBy"]["name"] == "test_eighteen"
